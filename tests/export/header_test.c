/* What a header says. headers_test.sh and odd_names.c give headers to compilers. */
#include "round_trip.h"

#include <string.h>

static void expect_in_header(const char *chart_text, const char *prefix, const char *part) {
  throng_chart *chart = build_text(chart_text);
  throng_bytes text = {0};
  throng_error error;
  expect_within(throng_write_header(chart, prefix, &text, &error) ? error.text : text.data, part);
  throng_bytes_release(&text);
  throng_chart_destroy(chart);
}

#define NAMED(name) "<scxml name='" name "'><state id='Idle'/></scxml>"

Test(header, takes_its_prefix_from_the_chart_or_the_caller) {
  expect_in_header(NAMED("Traffic light"), NULL, "TRAFFIC_LIGHT_STATE_Idle = 1,\n");
  expect_in_header(NAMED("Traffic light"), NULL, "bool traffic_light_matches(");
  expect_in_header(NAMED(""), NULL, " CHART_STATE_Idle");
  expect_in_header(NAMED("3d"), NULL, " CHART_STATE_Idle");
  expect_in_header(NAMED("unit"), "orc_", " ORC_STATE_Idle");
  expect_in_header(NAMED("unit"), "3d", "the prefix '3d' must start with a letter");
  expect_in_header(NAMED("unit"), "", "must start with a letter");
}

Test(header, keeps_bytes_that_are_not_text_as_they_are) {
  throng_builder *b = throng_builder_create(NULL);
  throng_add_state(
      b, &(throng_state_desc){"\xE9\a", .on_entry = THRONG_ACTIONS({THRONG_CALL, .name = "\xFF"
                                                                                         "1"})});
  throng_chart *chart = build(b);
  throng_bytes text = {0};
  cr_assert_eq(throng_write_header(chart, NULL, &text, NULL), THRONG_OK);
  expect_within(text.data, "CHART_STATE_u00E9 = 1, /* \"\\351\\007\" */");
  expect_within(text.data, "#define CHART_ACTION_u00FF1 \"\\3771\"");
  throng_bytes_release(&text);
  throng_chart_destroy(chart);
}

static uint64_t signature_of(const char *text) {
  throng_chart *chart = build_text(text);
  uint64_t signature = throng_chart_about(chart)->signature;
  throng_chart_destroy(chart);
  return signature;
}

#define CHART(column, field, cond, states) \
  "<scxml xmlns:t='urn:throng'><datamodel><data id='x' t:type='" column "'/></datamodel>" \
  "<t:event name='e'><t:field name='f' type='" field "'/></t:event>" \
  "<transition event='e' cond='" cond "'/>" states "</scxml>"
#define A_B "<state id='A'/><state id='B'/>"

Test(header, matches_a_chart_until_a_name_id_or_type_changes) {
  uint64_t first = signature_of(CHART("f32", "f32", "x > 1", A_B));
  cr_expect_eq(first, signature_of(CHART("f32", "f32", "x > 2", A_B)));
  cr_expect_neq(first, signature_of(CHART("i32", "f32", "x > 1", A_B)));
  cr_expect_neq(first, signature_of(CHART("f32", "i32", "x > 1", A_B)));
  cr_expect_neq(first, signature_of(CHART("f32", "f32", "ready()", A_B)));
  cr_expect_neq(first,
                signature_of(CHART("f32", "f32", "x > 1", "<state id='B'/><state id='A'/>")));
}

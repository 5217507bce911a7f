/* One mistake is one error, and hides no other. */
#include "verdict.h"

#include <stdio.h>
#include <throng/builder.h>

CHECK_SUITE(cascades);

#define TYPO "<state><transition target='Typo'/></state>"
#define USES(state, column) \
  "<state><transition event='e' cond='In(\"" state "\")' target='" state "'>" \
  "<if cond='" column " > 1'><assign location='" column "' expr='1'/></if></transition></state>"

/* `body` has one mistake. Another follows it. */
static void expect_two_errors(const char *body, const char *words) {
  static char text[8192];
  snprintf(text, sizeof text, "%s\n" TYPO, body);
  Outcome result = check_body(text);
  int count = 0;
  for (const char *at = result.err; (at = strstr(at, "error: ")); at++) count++;
  cr_expect_eq(count, 2, "%s", result.err);
  expect_contains(result.err, words);
  expect_contains(result.err, "no state is called 'Typo'");
}

Test(cascades, do_not_follow_a_dropped_element) {
  expect_two_errors("<stat id='B'><state id='C'/><datamodel><data id='y'/></datamodel></stat>" USES(
                        "B", "y") USES("C", "x"),
                    "unknown element <stat>");
  expect_two_errors("<final><state id='B'/></final>" USES("B", "x"), "cannot stand in <final>");
  expect_two_errors("<state><data id='y'/></state>" USES("B", "y") "<state id='B'/>",
                    "cannot stand in <state>");
  expect_two_errors("<state initial='B'><history/><stat id='B'/></state>", "<stat>");
  expect_two_errors("<state idd='B'/>" USES("B", "x"), "did you mean 'id'");
}

Test(cascades, do_not_follow_a_failed_include) {
  save_as_editor("bad.scxml", "<scxml>");
  save_as_editor("bad.json", "{");
  expect_two_errors("<t:include id='G' src='none.scxml'/>" USES("G.A", "G.y"), "cannot include");
  expect_two_errors("<t:include id='G'/>" USES("G", "G.y"), "needs the attribute 'src'");
  expect_two_errors("<t:include id='G' src='bad.scxml'/>" USES("G.A", "G.y"), "invalid XML");
  expect_two_errors(
      "<t:include id='G' src='bad.json'><param name='y' expr='1'/></t:include>" USES("G.A", "G.y"),
      "malformed JSON");
}

Test(cascades, do_not_follow_states_that_nest_too_deep) {
  throng_bytes body = {0};
  for (int i = 0; i < 2 * 252; i++) {
    const char *tag = i < 252 ? "<state>" : "</state>";
    if (i == 251)
      tag = "<state initial='In'><datamodel><data id='y' t:local='true'/></datamodel>"
            "<state id='In'/>" USES("In", "y");
    throng_bytes_append(&body, tag, strlen(tag));
  }
  expect_two_errors(body.data, "nested too deep");
  throng_bytes_release(&body);
}

Test(cascades, a_chart_with_no_states_has_its_data_checked) {
  Outcome result = check_body("<datamodel><data id='y' expr='z'/></datamodel>");
  expect_contains(result.err, "the chart has no states");
  expect_contains(result.err, "no earlier column is called 'z'");
}

Test(cascades, errors_past_a_thousand_are_mentioned) {
  for (size_t count = 1000; count <= 1002; count++) {
    throng_builder *builder = throng_builder_create(NULL);
    throng_state state = throng_add_state(builder, &(throng_state_desc){0});
    for (size_t i = 0; i < count; i++)
      throng_add_transition(builder, &(throng_transition_desc){state, .target = "Typo"});
    cr_expect_null(throng_build(builder, NULL));
    const throng_error *last = throng_builder_error(builder, 1000);
    cr_expect_str_eq(last ? last->text : "",
                     count > 1000 ? "error: there are more errors than these" : "");
    cr_expect_null(throng_builder_error(builder, 1001));
    throng_builder_destroy(builder);
  }
}

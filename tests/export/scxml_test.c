#include "round_trip.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>

static int converted_files;

/* A file that is only meant to be included, or to be refused, does not load. */
static int convert_file(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status, (void)walk;
  const char *ending = strrchr(path, '.');
  bool is_chart =
      kind == FTW_F && ending && (!strcmp(ending, ".scxml") || !strcmp(ending, ".json"));
  throng_chart *chart = is_chart ? throng_load_chart(path, NULL) : NULL;
  if (chart) free(expect_round_trip(chart));
  converted_files += chart != NULL;
  return 0;
}

Test(convert, keeps_every_chart_in_the_repository) {
  const char *folders[] = {THRONG_SOURCE_DIR "/bench", THRONG_SOURCE_DIR "/docs",
                           THRONG_SOURCE_DIR "/tests"};
  for (size_t i = 0; i < 3; i++) cr_assert_eq(nftw(folders[i], convert_file, 8, FTW_PHYS), 0);
  cr_expect_geq(converted_files, 50);
}

Test(convert, writes_back_a_tidy_file_as_it_is) {
  static const char file[] =
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<scxml xmlns=\"http://www.w3.org/2005/07/scxml\" xmlns:t=\"urn:throng\" version=\"1.0\" "
      "datamodel=\"ecmascript\" name=\"door\">\n"
      "  <datamodel>\n"
      "    <data id=\"uses\" t:type=\"u32\"/>\n"
      "  </datamodel>\n"
      "  <state id=\"Shut\">\n"
      "    <transition event=\"push\" cond=\"uses &lt; 3\" target=\"Open\">\n"
      "      <if cond=\"uses == 0\">\n"
      "        <raise event=\"creak\"/>\n"
      "        <elseif cond=\"uses == 1\"/>\n"
      "        <else/>\n"
      "        <log label=\"worn\"/>\n"
      "      </if>\n"
      "    </transition>\n"
      "  </state>\n"
      "  <final id=\"Open\"/>\n"
      "</scxml>\n";
  char *text = expect_round_trip(build_text(file));
  cr_expect_str_eq(text, file);
  free(text);
}

static throng_builder *start_with(throng_actions on_entry) {
  throng_builder *b = throng_builder_create(NULL);
  throng_add_column(b, &(throng_column_desc){"x"});
  throng_add_state(b, &(throng_state_desc){"A", .on_entry = on_entry});
  return b;
}

Test(convert, keeps_what_only_c_had_said) {
  throng_builder *b = start_with((throng_actions)THRONG_ACTIONS(
      {THRONG_RAISE, .event = "go", .params = THRONG_PARAMS({"at", "vec2(1, random())"})},
      {THRONG_RAISE, .event_expr = "'go'", .id = "never"},
      {THRONG_CANCEL, .id = "", .id_expr = "'a'"}));
  throng_describe_chart(
      b, &(throng_chart_desc){.initial = "A",
                              .initial_actions = THRONG_ACTIONS({THRONG_LOG, .expr = "random()"})});
  throng_state end = throng_add_state(
      b, &(throng_state_desc){"End", .kind = THRONG_FINAL,
                              .on_entry = THRONG_ACTIONS({THRONG_LOG, .expr = "last"}),
                              .done_data = THRONG_PARAMS({NULL, "random()"}, {"unheard"})});
  throng_add_column(b, &(throng_column_desc){"last", .initial = "random()", .local_to = end});
  throng_add_transition(
      b, &(throng_transition_desc){1, "go", "_event.data.at.y > 0.5", "End", .weight = ""});
  free(expect_round_trip(build(b)));
}

Test(convert, keeps_any_text) {
  static const char odd[] = " <a> & \"b\"\t'c'\r\n]]>--> 待機 😀 ";
  throng_builder *b = start_with((throng_actions)THRONG_ACTIONS(
      {THRONG_LOG, .label = odd, .expr = "1 +\n2\n"}, {THRONG_CALL, .name = odd},
      {THRONG_SEND, .event = odd, .id = " ", .delay = "1s"}, {THRONG_CANCEL, .id_expr = "' '"}));
  throng_describe_chart(b, &(throng_chart_desc){odd});
  throng_add_column(b, &(throng_column_desc){odd});
  throng_add_state(b, &(throng_state_desc){odd});
  throng_begin_subchart(b, &(throng_subchart_desc){" Left hand"});
  throng_add_state(b, &(throng_state_desc){"Low health "});
  throng_add_transition(b, &(throng_transition_desc){1, "'take hit'", .target = "'Low health '"});
  throng_end_subchart(b);
  char *text = expect_round_trip(build(b));
  expect_within(text, "\" &lt;a> &amp; &quot;b&quot;&#9;'c'&#13;&#10;]]>--> 待機 😀 \"");
  free(text);
}

static void expect_refusal(throng_actions actions, throng_status status, const char *words) {
  throng_chart *chart = build(start_with(actions));
  throng_bytes text = {0};
  throng_error error;
  throng_bytes_append(&text, "kept", 4);
  cr_expect_eq(throng_write_scxml(chart, &text, &error), status);
  cr_expect_str_eq(text.data, "kept");
  expect_within(error.text, words);
  throng_bytes_release(&text);
  throng_chart_destroy(chart);
}

Test(convert, names_a_character_that_xml_cannot_hold) {
  static const char *const cases[][2] = {{"bell\a", "U+0007 in the label of <log>, after 'bell'"},
                                         {"\xEF\xBF\xBF", "U+FFFF"},
                                         {"Caf\xE9", "byte 0xE9"},
                                         {"\xC0\xAF", "byte 0xC0"},
                                         {"\xED\xA0\x80", "byte 0xED"},
                                         {"\xF4\x90\x80\x80", "byte 0xF4"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal((throng_actions)THRONG_ACTIONS({THRONG_LOG, .label = cases[i][0]}),
                   THRONG_BAD_CHART, cases[i][1]);
}

Test(convert, nests_as_deep_as_a_file_may) {
  enum { DEPTH = 600 - 3 }; /* below <scxml>, <state> and <onentry> */
  static throng_action nest[DEPTH + 1];
  for (size_t i = 0; i <= DEPTH; i++)
    nest[i] = (throng_action){THRONG_IF, .expr = "x", .then = {nest + i + 1, i < DEPTH}};
  free(expect_round_trip(build(start_with((throng_actions){nest + 1, 1}))));
  expect_refusal((throng_actions){nest, 1}, THRONG_LIMIT, "600 elements");
}

static void *allocate_once_less(void *context, size_t size, size_t alignment) {
  int *until_failure = context;
  if ((*until_failure)-- == 0) return NULL;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *context, void *memory, size_t size) {
  (void)context, (void)size;
  free(memory);
}

static throng_status write_header(const throng_chart *chart, throng_bytes *text,
                                  throng_error *error) {
  return throng_write_header(chart, NULL, text, error);
}

Test(writers, survive_each_failed_allocation_and_null_arguments) {
  throng_status (*const writers[])(const throng_chart *, throng_bytes *,
                                   throng_error *) = {throng_write_scxml, write_header};
  throng_chart *chart = throng_load_chart(THRONG_SOURCE_DIR "/bench/rts/archer.scxml", NULL);
  for (size_t i = 0; i < 2; i++) {
    cr_expect_eq(writers[i](chart, NULL, NULL), THRONG_BAD_ARGUMENT);
    cr_expect_eq(writers[i](NULL, &(throng_bytes){0}, NULL), THRONG_BAD_ARGUMENT);
    for (int allowed = 0, left = -1; left < 0; allowed++) {
      left = allowed;
      throng_bytes text = {.allocator = {allocate_once_less, release, &left}};
      throng_status status = writers[i](chart, &text, NULL);
      cr_assert_eq(status, left < 0 ? THRONG_NO_MEMORY : THRONG_OK);
      cr_assert_eq(text.size == 0, left < 0);
      throng_bytes_release(&text);
    }
  }
  throng_chart_destroy(chart);
}

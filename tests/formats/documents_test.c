/* Files as editors and other systems save them, and the ways that reading one can fail. */
#include "reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DECLARED(encoding, id) \
  "<?xml version='1.0' encoding='" encoding "'?>\n<scxml><state id='" id "'/></scxml>"

static void expect_first_state(throng_chart *chart, const char *name) {
  cr_expect_str_eq(throng_state_about(chart, 1)->name, name);
  throng_chart_destroy(chart);
}

Test(documents, reads_legacy_encodings) {
  expect_first_state(load_text("\xEF\xBB\xBF" DECLARED("UTF-8", "Café")), "Café");
  expect_first_state(load_text(DECLARED("utf8", "Café")), "Café");
  expect_first_state(load_text(DECLARED("ISO-8859-1", "Caf\xE9")), "Café");
  expect_first_state(load_text(DECLARED("windows-1251", "\xD1\xEE\xED")), "Сон");
  expect_first_state(load_text(DECLARED("Shift_JIS", "\x91\xD2\x8B\x40")), "待機");
}

Test(documents, reads_utf16) {
  static const uint_least16_t text[] = u"\uFEFF" DECLARED("UTF-16", "Café");
  expect_first_state(load_bytes((const char *)text, sizeof text - sizeof *text), "Café");
}

Test(documents, reads_unicode_that_is_declared_as_the_other_kind) {
  static const uint_least16_t text[] = u"\uFEFF" DECLARED("UTF-8", "Café");
  expect_first_state(load_bytes((const char *)text, sizeof text - sizeof *text), "Café");
  expect_first_state(load_text(DECLARED("utf-16", "Café")), "Café");
  expect_refusal(DECLARED("utf-16", "Caf\xE9"), THRONG_PROBLEM_SYNTAX, 0, "declare any encoding");
}

Test(documents, names_a_wrong_encoding) {
  const throng_problem syntax = THRONG_PROBLEM_SYNTAX;
  expect_refusal(DECLARED("klingon", "A"), syntax, 1, "unknown encoding 'klingon'");
  expect_refusal(DECLARED("windows-1252", "\x81"), syntax, 0, "2:19: error: this text is not in");
  expect_refusal("<scxml><state id='Caf\xE9'/></scxml>", syntax, 0, "declare any encoding");
}

Test(documents, takes_any_prefixes) {
  LoneAgent agent = start_agent(
      "<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' xmlns:x='urn:throng' datamodel='lua'>"
      "<s:state id='A'><s:transition x:after='1s' target='B'/></s:state><s:state id='B'/>"
      "</s:scxml>");
  cr_expect(is_in(agent, "A"));
  advance(agent, THRONG_SECOND);
  cr_expect(is_in(agent, "B"));
  finish_agent(agent);
}

Test(documents, ignores_what_editors_add) {
  LoneAgent agent = start_agent(
      "<scxml xmlns:qt='urn:qt' qt:editorversion='4' xml:lang='en' initial=''>\r\n"
      "<?editor zoom?><qt:editorinfo geometry='1;2'/><qt:extra>text<state id='Ghost'/></qt:extra>"
      "<state id=' A ' qt:color='red'><!-- waits -->"
      "<transition event='go' cond='' target='B'><qt:editorinfo x='1'/></transition></state>"
      "<state id='B'/></scxml>");
  cr_expect_eq(throng_chart_about(agent.chart)->states, 2);
  cr_expect(is_in(agent, "A"));
  deliver(agent, "go");
  cr_expect(is_in(agent, "B"));
  finish_agent(agent);
}

Test(documents, expands_only_its_own_entities) {
  const throng_problem refused = THRONG_PROBLEM_UNSUPPORTED;
  expect_first_state(load_text("<!DOCTYPE scxml [<!ENTITY s 'Idle'>]>" CHART("<state id='&s;'/>")),
                     "Idle");
  expect_refusal("<!DOCTYPE scxml [<!ENTITY s SYSTEM 'more.xml'>]>" CHART("&s;"), refused, 0,
                 "external entity 's'");
  expect_refusal("<!DOCTYPE scxml SYSTEM 'more.dtd'>" CHART("<state id='A&s;'/>"), refused, 0,
                 "external DTD");
}

Test(documents, bounds_the_nesting) {
  enum { DEPTH = 1000, TAG_SIZE = sizeof "<state>" - 1 };
  static char text[(DEPTH + 1) * TAG_SIZE + 1] = "<scxml>";
  for (size_t i = 1; i <= DEPTH; i++) memcpy(text + i * TAG_SIZE, "<state>", TAG_SIZE + 1);
  expect_refusal(text, THRONG_PROBLEM_LIMIT, 0, "nested more than 600 deep");
}

Test(documents, loads_a_file) {
  expect_first_state(
      throng_load_chart(THRONG_SOURCE_DIR "/tests/cli/pitfalls/reset-history.scxml", NULL),
      "Levels");
}

Test(documents, names_a_file_that_cannot_be_read) {
  const char *paths[] = {"no-such-chart.scxml", THRONG_SOURCE_DIR, NULL};
  for (size_t i = 0; i < 3; i++) {
    throng_error error = {0};
    cr_expect_null(throng_load_chart(paths[i], &error));
    cr_expect_eq(error.problem, THRONG_PROBLEM_FILE);
    cr_expect_not_null(strstr(error.text, paths[i] ? paths[i] : "null"), "%s", error.text);
  }
}

Test(documents, gives_a_status_for_null_arguments) {
  throng_builder *builder = throng_builder_create(NULL);
  cr_expect_eq(throng_read_chart_text(builder, NULL, 0, "a"), THRONG_BAD_ARGUMENT);
  cr_expect_eq(throng_read_chart_file(builder, NULL), THRONG_BAD_ARGUMENT);
  cr_expect_eq(throng_read_chart_text(NULL, "", 0, "a"), THRONG_NO_MEMORY);
  cr_expect_null(throng_builder_error(builder, 0));
  throng_builder_destroy(builder);
}

static void *allocate_from_budget(void *context, size_t size, size_t alignment) {
  int *budget = context;
  if ((*budget)-- <= 0) return NULL;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release_to_libc(void *context, void *memory, size_t size) {
  (void)context, (void)size;
  free(memory);
}

/* Many states, so that memory runs out at many different points. */
static size_t write_large_chart(char *text, size_t capacity) {
  size_t size = (size_t)snprintf(text, capacity, "<scxml><datamodel><data id='x'/></datamodel>");
  while (size + 256 < capacity)
    size += (size_t)snprintf(text + size, capacity - size,
                             "<state><onentry><if cond='x'><assign location='x'>1</assign>"
                             "<else/><send event='e' namelist='x'/></if></onentry></state>");
  return size + (size_t)snprintf(text + size, capacity - size, "</scxml>");
}

Test(documents, reports_running_out_of_memory_at_any_point) {
  static char text[100000];
  size_t size = write_large_chart(text, sizeof text);
  throng_status status = THRONG_NO_MEMORY;
  for (int allowed = 0; status != THRONG_OK; allowed++) {
    int budget = allowed;
    throng_builder *builder =
        throng_builder_create(&(throng_allocator){allocate_from_budget, release_to_libc, &budget});
    status = throng_read_chart_text(builder, text, size, "large.scxml");
    throng_builder_destroy(builder);
    cr_assert_eq(status, budget < 0 ? THRONG_NO_MEMORY : THRONG_OK, "with %d allocations", allowed);
  }
}

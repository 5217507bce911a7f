/* Machines that would take minutes or gigabytes, if the work grew faster than they do. */
#include "machines.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MANY = 30000 };

static throng_bytes text;

static void release_text(void) { throng_bytes_release(&text); }

TestSuite(xstate_large, .fini = release_text);

/* A # in it is the number of the copy. */
static void repeat(int count, const char *part) {
  part = json(part);
  for (int i = 0; i < count; i++) {
    char number[16];
    size_t before = strcspn(part, "#");
    (void)snprintf(number, sizeof number, "%d", i);
    (void)throng_bytes_append(&text, part, before);
    if (!part[before]) continue;
    (void)throng_bytes_append(&text, number, strlen(number));
    (void)throng_bytes_append(&text, part + before + 1, strlen(part + before + 1));
  }
}

static void expect_transitions(uint32_t wanted) {
  throng_chart *chart = load_text(text.data);
  cr_expect_eq(throng_chart_about(chart)->transitions, wanted);
  throng_chart_destroy(chart);
}

Test(xstate_large, only_the_events_that_a_region_shares_with_its_parent_are_shielded) {
  repeat(1, "{'initial': 'p', 'states': {'p': {'type': 'parallel', 'on': {");
  repeat(MANY, "'out.#': {},");
  repeat(1, "'in.7.*': {}, 'in.8': {}}, 'states': {'a': {}, 'b': {'on': {");
  repeat(MANY, "'in.#.x': {},");
  repeat(1, "'out.9': {}}}}}}}");
  const uint32_t written = 2 * MANY + 3, shields = 2; /* of in.7.x and out.9 */
  expect_transitions(written + shields);
}

Test(xstate_large, many_transitions_restart_many_states) {
  repeat(1, "{'schema': {}, 'initial': 's0', 'states': {");
  repeat(MANY, "'s#': {},");
  repeat(1, "'z': {}}, 'on': {'go': [");
  repeat(MANY, "{'target': '.s0', 'internal': false, 'cond': 'g'},");
  repeat(1, "'.z']}}");
  expect_transitions(MANY + 1);
}

static void *allocate_within(void *left, size_t size, size_t alignment) {
  if (size > *(size_t *)left) return NULL;
  *(size_t *)left -= size;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *left, void *memory, size_t size) {
  *(size_t *)left += size;
  free(memory);
}

Test(xstate_large, the_paths_of_deep_states_fit_in_memory) {
  enum { DEPTH = 1000 };
  repeat(DEPTH, "{'initial': 'key', 'states': {'key':");
  repeat(1, "{}");
  repeat(DEPTH, "}}");
  size_t left = 32 << 20;
  throng_builder *builder =
      throng_builder_create(&(throng_allocator){allocate_within, release, &left});
  cr_expect_neq(throng_read_chart_text(builder, text.data, text.size, NULL), THRONG_NO_MEMORY);
  throng_error error;
  cr_expect_null(throng_build(builder, &error));
  cr_expect_eq(error.problem, THRONG_PROBLEM_LIMIT, "%s", error.text);
  throng_builder_destroy(builder);
}

Test(xstate_large, a_place_that_is_too_long_is_cut_short_and_skips_no_key) {
  repeat(1, "{'initial': 'a', 'states': {'a': {'on': {'");
  repeat(500, "e");
  repeat(1, "': {'target': 'b'}}}}}");
  throng_builder *builder = throng_builder_create(NULL);
  cr_assert_eq(throng_read_chart_text(builder, text.data, text.size, NULL), THRONG_BAD_CHART);
  const char *error = throng_builder_error(builder, 0)->text;
  cr_expect_not_null(strstr(error, "states.a.on...: error: "), "%s", error);
  throng_builder_destroy(builder);
}

/* Machines as files: encodings, includes, and a shortage of memory. */
#include "machines.h"

#include <stdlib.h>
#include <string.h>

#define FOLDER THRONG_SOURCE_DIR "/tests/xstate/"

static void expect_machine(const char *bytes, size_t size) {
  throng_chart *chart = load_bytes(bytes, size);
  cr_expect_neq(throng_find_state(chart, "b"), 0);
  throng_chart_destroy(chart);
}

Test(xstate_files, byte_order_marks) {
  const char *text = json("\xEF\xBB\xBF\r\n" MACHINE("", ""));
  expect_machine(text, strlen(text));
  text += 3;
  for (size_t big = 0; big < 2; big++) {
    char wide[256] = {0};
    wide[big] = '\xFF';
    wide[!big] = '\xFE';
    for (size_t i = 0; text[i]; i++) wide[2 + 2 * i + big] = text[i];
    expect_machine(wide, 2 + 2 * strlen(text));
  }
}

Test(xstate_files, a_machine_can_be_included) {
  LoneAgent agent = {.chart = throng_load_chart(FOLDER "lamps.scxml", NULL)};
  cr_assert_eq(throng_world_create(NULL, &agent.world), THRONG_OK);
  throng_population_desc desc = {.chart = agent.chart};
  cr_assert_eq(throng_population_create(agent.world, &desc, &agent.population), THRONG_OK);
  cr_assert_eq(throng_spawn(agent.population, 1, &agent.handle), THRONG_OK);
  deliver(agent, "switch on");
  advance(agent, 200000);
  cr_expect(is_in(agent, "Left.switched off") && is_in(agent, "Right.glowing"));
  advance(agent, 800000);
  cr_expect(is_in(agent, "Dark"));
  finish_agent(agent);
}

static void *allocate_rationed(void *ration, size_t size, size_t alignment) {
  if ((*(int *)ration)-- <= 0) return NULL;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *ration, void *memory, size_t size) {
  (void)ration, (void)size;
  free(memory);
}

/* The builder takes memory in large pieces, so the padding moves the failure through the reader. */
Test(xstate_files, a_shortage_of_memory_is_an_error) {
  for (size_t padding = 0; padding < 8192; padding += 16) {
    int ration = 2;
    throng_builder *builder =
        throng_builder_create(&(throng_allocator){allocate_rationed, release, &ration});
    throng_builder_allocate(builder, padding);
    throng_read_chart_file(builder, FOLDER "lamp.json");
    throng_error error = {0};
    cr_assert_null(throng_build(builder, &error));
    cr_assert_eq(error.problem, THRONG_PROBLEM_MEMORY);
    throng_builder_destroy(builder);
  }
}

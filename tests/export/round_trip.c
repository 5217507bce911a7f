#include "round_trip.h"

#include <stdlib.h>
#include <string.h>

enum { AGENTS = 24, STEPS = 30 };

throng_chart *build(throng_builder *builder) {
  throng_error error;
  throng_chart *chart = throng_build(builder, &error);
  throng_builder_destroy(builder);
  cr_assert_not_null(chart, "%s", error.text);
  return chart;
}

throng_chart *build_text(const char *text) {
  throng_builder *builder = throng_builder_create(NULL);
  throng_read_chart_text(builder, text, strlen(text), "test.scxml");
  return build(builder);
}

void expect_within(const char *text, const char *part) {
  cr_expect_not_null(strstr(text, part), "no %s in:\n%s", part, text);
}

static char *convert(const throng_chart *chart) {
  throng_bytes text = {0};
  throng_error error;
  cr_assert_eq(throng_write_scxml(chart, &text, &error), THRONG_OK, "%s", error.text);
  char *copy = strdup(text.data);
  throng_bytes_release(&text);
  return copy;
}

static void pass_odd_slots(const throng_call *call) {
  for (uint32_t i = 0; call->passes && i < call->count; i++) call->passes[i] = call->slots[i] % 2;
}

static throng_population *populate(throng_world *world, const throng_chart *chart) {
  uint32_t count = throng_chart_about(chart)->callees;
  throng_hook *hooks = calloc(count + 1, sizeof *hooks);
  cr_assert_not_null(hooks);
  for (uint32_t i = 0; i < count; i++)
    hooks[i] = (throng_hook){throng_callee_about(chart, i + 1)->name, pass_odd_slots};
  throng_population *population = NULL;
  throng_population_desc desc = {chart, .hooks = hooks, .hook_count = count};
  cr_assert_eq(throng_population_create(world, &desc, &population), THRONG_OK);
  free(hooks);
  cr_assert_eq(throng_spawn(population, AGENTS, NULL), THRONG_OK);
  return population;
}

/* A digest of the world and its logs after each step, with other messages for each agent. */
static uint64_t play(const throng_chart *chart) {
  throng_world *world = NULL;
  cr_assert_eq(throng_world_create(NULL, &world), THRONG_OK);
  throng_population *population = populate(world, chart);
  uint32_t events = throng_chart_about(chart)->events;
  uint64_t digest = 0;
  for (uint32_t step = 0; step < STEPS; step++) {
    for (uint32_t slot = 0; events && slot < AGENTS; slot++)
      throng_send(population, throng_agent_at(population, slot),
                  1 + (slot + step * (1 + slot / 4)) % events, NULL, 0);
    uint64_t hash = 0;
    cr_assert(!throng_step(world, 250 * THRONG_MILLISECOND) && !throng_hash(world, &hash));
    digest = digest * 31 + hash;
    throng_outputs outputs = throng_world_outputs(world);
    for (size_t i = 0; i < outputs.count; i++)
      digest = digest * 31 + throng_symbol_of(outputs.items[i].text) + outputs.items[i].name;
  }
  throng_world_destroy(world);
  return digest;
}

static bool same_ids(throng_ids a, throng_ids b) {
  return a.count == b.count && (!a.count || !memcmp(a.items, b.items, a.count * sizeof *a.items));
}

static bool same_transitions(const throng_chart *a, const throng_chart *b) {
  bool same = throng_chart_about(a)->transitions == throng_chart_about(b)->transitions;
  for (throng_transition id = 1; same && id <= throng_chart_about(a)->transitions; id++) {
    const throng_transition_info *first = throng_transition_about(a, id);
    const throng_transition_info *second = throng_transition_about(b, id);
    same = first->source == second->source && same_ids(first->targets, second->targets) &&
           same_ids(first->events, second->events);
  }
  return same;
}

char *expect_round_trip(throng_chart *chart) {
  char *text = convert(chart);
  throng_chart *loaded = build_text(text);
  char *again = convert(loaded);
  cr_assert_str_eq(again, text);
  cr_assert_str_eq(throng_chart_about(loaded)->name, throng_chart_about(chart)->name);
  cr_assert_eq(throng_chart_about(loaded)->signature, throng_chart_about(chart)->signature, "%s",
               text);
  cr_assert(same_transitions(loaded, chart), "%s", text);
  cr_assert_eq(play(loaded), play(chart), "%s", text);
  free(again);
  throng_chart_destroy(loaded);
  throng_chart_destroy(chart);
  return text;
}

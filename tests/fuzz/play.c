#include "play.h"

#include "checks.h"
#include "values.h"

#include <stdlib.h>

enum { AGENTS = 3, ROUNDS = 6 };

static void stand_in(const throng_call *call) {
  for (uint32_t i = 0; call->passes && i < call->count; i++) call->passes[i] = call->slots[i] % 2;
}

/* The caller frees the hooks. */
static throng_population_desc describe(const throng_chart *chart, Choices *choices) {
  uint32_t count = throng_chart_about(chart)->callees;
  throng_hook *hooks = calloc(count + THRONG_ON_UPDATE, sizeof *hooks);
  REQUIRE(hooks, NULL);
  for (uint32_t i = 0; i < count; i++)
    hooks[i] = (throng_hook){throng_callee_about(chart, i + 1)->name, stand_in};
  for (throng_occasion on = THRONG_ON_EXIT; on <= THRONG_ON_UPDATE; on++)
    if (one_in(choices, 4)) hooks[count++] = (throng_hook){NULL, stand_in, on};
  uint32_t features = one_in(choices, 4) ? 0 : choose_below(choices, THRONG_WITH_EVERYTHING + 1);
  return (throng_population_desc){chart, .features = features, .hooks = hooks, .hook_count = count};
}

/* False if the chart is too large for its features. */
static bool populate(throng_world *world, throng_population_desc desc,
                     throng_population **population) {
  throng_error error;
  desc.error = &error;
  throng_status status = throng_population_create(world, &desc, population);
  REQUIRE_UNLESS_SHORT(status == THRONG_OK || status == THRONG_LIMIT, error.text);
  free((void *)desc.hooks);
  return status == THRONG_OK && throng_spawn(*population, AGENTS, NULL) == THRONG_OK;
}

/* Many of these fail, for want of a feature or of a living agent. */
static void meddle(throng_population *population, throng_agent agent, Choices *choices) {
  const throng_chart *chart = throng_population_chart(population);
  const throng_chart_info *about = throng_chart_about(chart);
  throng_selection one = throng_one(population, agent);
  throng_state state = 1 + choose_below(choices, about->states);
  throng_column column = 1 + choose_below(choices, about->columns);
  uint8_t bytes[THRONG_MAX_PAYLOAD];
  throng_message message = {1 + choose_below(choices, about->events), bytes};
  message.size = choose_payload(choices, population, message.event, bytes);
  switch (choose_below(choices, 16)) {
  case 0: (void)throng_request(one, state); break;
  case 1: (void)throng_disable(one, state, true); break;
  case 2: (void)throng_pause(one, one_in(choices, 2)); break;
  case 3: (void)throng_tie_id(population, agent, state, 7); break;
  case 4: (void)throng_dispatch(population, agent, &message); break;
  case 5:
    message.scope = state;
    message.origin = throng_agent_at(population, 0);
    (void)throng_broadcast(one, &message);
    break;
  case 8: (void)throng_scale_time_left(one, 0, 0.001); break;
  case 6:
  case 7:
    if (!about->columns) break;
    throng_type type = throng_column_about(chart, column)->type;
    choose_value(choices, population, type, bytes);
    (void)throng_set(population, agent, column, bytes, throng_type_size(type));
    break;
  default: (void)throng_broadcast(one, &message);
  }
}

static uint64_t play_rounds(throng_world *world, throng_population *population, Choices *choices,
                            bool detour) {
  static const throng_time steps[] = {0, 0, 1, 5, 16000, 350000, 5000000, 4300000000};
  uint64_t digest = 0;
  uint32_t restored_round = choose_below(choices, ROUNDS);
  for (uint32_t round = 0; round < ROUNDS && !ran_short(); round++) {
    for (uint32_t i = 0; i < 2 * AGENTS; i++)
      meddle(population, throng_agent_at(population, i % AGENTS), choices);
    if (detour && round == restored_round) check_snapshot(world);
    REQUIRE_UNLESS_SHORT(throng_step(world, CHOOSE(choices, steps)) == THRONG_OK, NULL);
    digest = digest * 31 + read_outputs(world);
  }
  check_agents(world);
  return digest + hash_of(world);
}

uint64_t play(const throng_chart *chart, Choices choices, bool detour) {
  throng_world_desc desc =
      with_limits((throng_world_desc){.isa = detour ? THRONG_ISA_BEST : THRONG_ISA_SCALAR});
  throng_world *world = NULL;
  throng_population *population = NULL;
  uint64_t digest = 0;
  if (!throng_world_create(&desc, &world) &&
      populate(world, describe(chart, &choices), &population)) {
    digest = play_rounds(world, population, &choices, detour);
    REQUIRE_UNLESS_SHORT(throng_despawn(throng_all(population)) == THRONG_OK, NULL);
  }
  throng_world_destroy(world);
  return digest;
}

static void reload(throng_population *population, throng_population_desc desc) {
  throng_report report;
  desc.features = THRONG_WITH_EVERYTHING;
  throng_status status = throng_reload(population, &desc, &report);
  REQUIRE_UNLESS_SHORT(status == THRONG_OK || status == THRONG_LIMIT, report.error.text);
  free((void *)desc.hooks);
}

void play_across_edit(const throng_chart *before, const throng_chart *after, Choices choices) {
  throng_world_desc desc = with_limits((throng_world_desc){0});
  throng_world *world = NULL;
  throng_population *population = NULL;
  if (!throng_world_create(&desc, &world) &&
      populate(world, describe(before, &choices), &population)) {
    play_rounds(world, population, &choices, false);
    reload(population, describe(after, &choices));
    check_agents(world);
    play_rounds(world, population, &choices, true);
  }
  throng_world_destroy(world);
}

#include "trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A timer may fire in each microsecond, so steps are short, and timers are hurried instead. */
enum { AGENTS = 3, ROUNDS = 6, LONGEST_STEP = 12, MICROSTEPS = 24 };

void choose_value(Choices *choices, throng_population *population, throng_type type, void *value) {
  static const double reals[] = {0, 1, -1, 0.5, 2e-6, 100, -0.0, 3e38, INFINITY, -INFINITY, NAN};
  static const uint32_t wholes[] = {0, 1, 2, 31, 100, INT32_MAX, 1U << 31, UINT32_MAX};
  static const char *const texts[] = {"", "go", "hit", "hit.fire", "2us", "never interned"};
  union {
    bool flag;
    uint32_t whole;
    uint64_t wide;
    double real;
    float parts[3];
  } chosen = {0};
  switch (type) {
  case THRONG_BOOL: chosen.flag = one_in(choices, 2); break;
  case THRONG_I32:
  case THRONG_U32: chosen.whole = CHOOSE(choices, wholes); break;
  case THRONG_F64: chosen.real = CHOOSE(choices, reals); break;
  case THRONG_SYMBOL: chosen.wide = throng_symbol_of(CHOOSE(choices, texts)); break;
  case THRONG_AGENT: chosen.wide = throng_agent_at(population, choose_below(choices, 8)); break;
  default:
    for (size_t i = 0; i < throng_type_size(type) / sizeof(float); i++)
      chosen.parts[i] = (float)CHOOSE(choices, reals);
  }
  memcpy(value, &chosen, throng_type_size(type));
}

size_t choose_payload(Choices *choices, throng_population *population, throng_event event,
                      uint8_t payload[THRONG_MAX_PAYLOAD]) {
  const throng_event_info *about = throng_event_about(throng_population_chart(population), event);
  memset(payload, 0, THRONG_MAX_PAYLOAD);
  for (uint32_t i = 0; about && i < about->field_count; i++)
    choose_value(choices, population, about->fields[i].type, payload + about->fields[i].offset);
  return about ? about->payload_size : 0;
}

static void stand_in(const throng_call *call) {
  for (uint32_t i = 0; call->passes && i < call->count; i++) call->passes[i] = call->slots[i] % 2;
}

/* Null if the chart is too large for those features. */
static throng_population *populate(throng_world *world, const throng_chart *chart,
                                   Choices *choices) {
  uint32_t count = throng_chart_about(chart)->callees;
  throng_hook *hooks = calloc(count + THRONG_ON_UPDATE, sizeof *hooks);
  REQUIRE(hooks, NULL);
  for (uint32_t i = 0; i < count; i++)
    hooks[i] = (throng_hook){throng_callee_about(chart, i + 1)->name, stand_in};
  for (throng_occasion on = THRONG_ON_EXIT; on <= THRONG_ON_UPDATE; on++)
    if (one_in(choices, 4)) hooks[count++] = (throng_hook){NULL, stand_in, on};
  uint32_t features = one_in(choices, 4) ? 0 : choose_below(choices, THRONG_WITH_EVERYTHING + 1);
  if (!one_in(choices, 4)) features |= THRONG_WITH_TIMER_CONTROL;
  throng_error error;
  throng_population_desc desc = {chart, .features = features, .hooks = hooks, .hook_count = count,
                                 .error = &error};
  throng_population *population = NULL;
  throng_status status = throng_population_create(world, &desc, &population);
  REQUIRE_UNLESS_SHORT(status == THRONG_OK || status == THRONG_LIMIT, error.text);
  free(hooks);
  return population;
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
                            bool restores) {
  uint64_t digest = 0;
  uint32_t restored_round = choose_below(choices, ROUNDS);
  for (uint32_t round = 0; round < ROUNDS && !ran_short(); round++) {
    for (uint32_t i = 0; i < 2 * AGENTS; i++)
      meddle(population, throng_agent_at(population, i % AGENTS), choices);
    if (one_in(choices, 2)) (void)throng_scale_time_left(throng_all(population), 0, 1e-6);
    if (restores && round == restored_round) check_snapshot(world);
    REQUIRE_UNLESS_SHORT(throng_step(world, choose_below(choices, LONGEST_STEP)) == THRONG_OK,
                         NULL);
    digest = digest * 31 + read_outputs(world);
  }
  check_agents(world);
  return digest + hash_of(world);
}

/* Returns a digest of all that happened. Going through a snapshot must make no difference. */
static uint64_t play(const throng_chart *chart, Choices choices, bool restores) {
  throng_world_desc desc = {budget_allocator, restores ? THRONG_ISA_BEST : THRONG_ISA_SCALAR,
                            MICROSTEPS};
  throng_world *world = NULL;
  if (throng_world_create(&desc, &world)) return 0;
  throng_population *population = populate(world, chart, &choices);
  uint64_t digest = 0;
  if (population && throng_spawn(population, AGENTS, NULL) == THRONG_OK) {
    digest = play_rounds(world, population, &choices, restores);
    REQUIRE_UNLESS_SHORT(throng_despawn(throng_all(population)) == THRONG_OK, NULL);
  }
  throng_world_destroy(world);
  return digest;
}

static void write_header_and_dot(const throng_chart *chart) {
  throng_bytes text = {.allocator = budget_allocator};
  throng_error error;
  REQUIRE_UNLESS_SHORT(throng_write_header(chart, NULL, &text, &error) == THRONG_OK, error.text);
  REQUIRE_UNLESS_SHORT(throng_write_dot(chart, &text, &error) == THRONG_OK, error.text);
  throng_bytes_release(&text);
}

/* Empty if the chart has text that XML cannot hold. */
static throng_bytes convert(const throng_chart *chart) {
  throng_bytes text = {.allocator = budget_allocator};
  throng_error error;
  if (throng_write_scxml(chart, &text, &error))
    REQUIRE_UNLESS_SHORT(strstr(error.text, "XML"), error.text);
  return text;
}

static void try_converted(const throng_chart *chart, throng_bytes text, Choices choices,
                          uint64_t digest) {
  throng_error error;
  throng_chart *loaded = chart_from_text(text.data, text.size, NULL, &error);
  REQUIRE_UNLESS_SHORT(loaded, error.text);
  if (!loaded) return;
  throng_bytes again = convert(loaded);
  REQUIRE_UNLESS_SHORT(again.size && strcmp(again.data, text.data) == 0, again.data);
  REQUIRE(throng_chart_about(loaded)->signature == throng_chart_about(chart)->signature, text.data);
  REQUIRE_UNLESS_SHORT(play(loaded, choices, true) == digest, text.data);
  throng_bytes_release(&again);
  throng_chart_destroy(loaded);
}

void try_chart(throng_chart *chart, Choices choices) {
  uint64_t digest = play(chart, choices, false);
  write_header_and_dot(chart);
  throng_bytes text = convert(chart);
  if (text.size) try_converted(chart, text, choices, digest);
  throng_bytes_release(&text);
  throng_chart_destroy(chart);
}

void try_chart_text(const void *text, size_t size, const char *name) {
  open_budget(CHART_BUDGET);
  throng_error error;
  throng_chart *chart = chart_from_text(text, size, name, &error);
  if (chart) try_chart(chart, choices_for(text, size));
  close_budget();
}

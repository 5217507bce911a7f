/* Calls that shape the world, or watch it. */
#include "host.h"

UnitKind some_kind(Choices *choices) {
  uint32_t bits = choose_below(choices, 256), left_out = (uint32_t)choose_bits(choices, 2);
  return (UnitKind){bits & 1, bits & 2, THRONG_WITH_EVERYTHING & ~(bits & 4 ? left_out : 0),
                    bits >> 3, behave};
}

static throng_status reload(Host *host, Caller *caller) {
  UnitKind kind = some_kind(caller->choices);
  throng_population_desc desc = describe_units(&host->ground, kind);
  throng_report report;
  throng_status status = throng_reload(host->ground.units, &desc, &report);
  REQUIRE(!status || *report.error.text, "a refusal needs a cause");
  return status;
}

static throng_status add_or_remove_population(Host *host, Caller *caller) {
  throng_population *third = throng_next_population(host->ground.world, host->ground.crows);
  if (third) {
    throng_population_destroy(third);
    return THRONG_OK;
  }
  throng_population_desc desc = {throng_population_chart(host->ground.crows)};
  desc.capacity = (uint32_t)some_count(caller);
  desc.features = choose_below(caller->choices, THRONG_WITH_EVERYTHING + 16);
  desc.change_readers = (uint32_t)some_count(caller);
  return throng_population_create(host->ground.world, &desc, &third);
}

static void see(void *context, const throng_sighting *sighting) {
  const throng_chart *chart = throng_population_chart(context);
  REQUIRE(!sighting->transition || throng_transition_about(chart, sighting->transition), NULL);
  REQUIRE(!sighting->state || throng_state_about(chart, sighting->state), NULL);
  REQUIRE(!sighting->event || throng_event_about(chart, sighting->event), NULL);
}

static throng_status set_probe(Caller *caller, throng_population *population) {
  if (one_in(caller->choices, 4)) return throng_set_probe(population, NULL);
  throng_state watched = some_state(caller, population);
  throng_probe probe = {see, population, caller->agents, choose_below(caller->choices, 4),
                        &watched};
  probe.watched_count = one_in(caller->choices, 2);
  for (size_t i = 0; i < probe.followed_count; i++)
    caller->agents[i] = some_agent(caller, population);
  return throng_set_probe(population, &probe);
}

static throng_status reserve(Caller *caller, throng_population *population) {
  throng_capacity capacity = {(uint32_t)some_count(caller)};
  capacity.messages = some_count(caller);
  capacity.letters = some_count(caller);
  capacity.outputs = some_count(caller);
  return throng_reserve(population, &capacity);
}

int64_t set_up(Host *host, Caller *caller) {
  static const char *const texts[] = {"hit.fire", "2us", "go", "", NULL};
  throng_population *population = some_population(caller);
  uint64_t counts[64];
  switch (choose_below(caller->choices, 10)) {
  case 0:
  case 1: return reload(host, caller);
  case 2: return add_or_remove_population(host, caller);
  case 3: return reserve(caller, population);
  case 4:
    return throng_move_arrays(population, host->ground.arrays,
                              choose_below(caller->choices, MOST_BODIES + 1));
  case 5: return throng_intern(host->ground.world, CHOOSE(caller->choices, texts), NULL);
  case 6: return throng_clear_changes(population, choose_below(caller->choices, READERS + 1));
  case 7:
    return throng_traffic(population, counts, choose_below(caller->choices, COUNT_OF(counts)));
  default: return set_probe(caller, population);
  }
}

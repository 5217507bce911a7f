/* Calls that only read. Each array is of just the size that the call is told. */
#include "host.h"

#include <stdlib.h>

static void require_listed(throng_selection agents, int64_t count, size_t room) {
  uint32_t *slots = malloc(room * sizeof *slots);
  REQUIRE(throng_list(agents, slots, room) == count, NULL);
  for (int64_t i = 0; i < count && (size_t)i < room; i++)
    REQUIRE(throng_agent_at(agents.population, slots[i]), "an empty slot is listed");
  free(slots);
}

static void require_masked(throng_selection agents, int64_t count) {
  size_t words = throng_slot_count(agents.population) / 64 + 1;
  uint64_t *mask = malloc(words * sizeof *mask);
  REQUIRE(throng_mask(agents, mask, words) == count, NULL);
  REQUIRE(count < 0 || throng_count(throng_masked(agents.population, mask, words)) == count, NULL);
  free(mask);
}

static void require_runs(throng_selection agents, int64_t count, size_t room) {
  throng_run *runs = malloc(room * sizeof *runs);
  int64_t found = throng_runs(agents, runs, room), covered = 0;
  for (int64_t i = 0; i < found && (size_t)i < room; i++) covered += runs[i].count;
  REQUIRE(count < 0 ? found == count : covered == count || (size_t)found > room, NULL);
  free(runs);
}

static int64_t query_selection(throng_selection agents, size_t room) {
  int64_t count = throng_count(agents);
  require_listed(agents, count, room);
  require_masked(agents, count);
  require_runs(agents, count, room);
  return count;
}

static throng_status query_census(throng_population *population, throng_state state, size_t room) {
  uint32_t *counts = malloc(room * sizeof *counts);
  throng_status status = throng_census(population, counts, room);
  int64_t count = throng_count(throng_in(throng_all(population), state));
  REQUIRE(status || count < 0 || counts[state - 1] == count, NULL);
  free(counts);
  return status;
}

static throng_status query_classes(throng_population *population, throng_state state) {
  uint32_t slots = throng_slot_count(population);
  uint8_t *classes = malloc(slots);
  throng_status status = throng_classify(population, &state, 1, classes, slots);
  for (uint32_t slot = 0; !status && slot < slots; slot++)
    REQUIRE(classes[slot] == !throng_is_in(population, throng_agent_at(population, slot), state),
            NULL);
  free(classes);
  return status;
}

int64_t query(Host *host, Caller *caller) {
  throng_population *population = some_population(caller);
  throng_agent agent = some_agent(caller, population);
  throng_state state = some_state(caller, population);
  uint32_t room = 1 + choose_below(caller->choices, 40);
  switch (choose_below(caller->choices, 12)) {
  case 0: return query_census(population, state, room);
  case 1: return query_classes(population, state);
  case 2: return throng_previous_state(population, agent, state);
  case 3: return throng_time_in_state(population, agent, state);
  case 4: return throng_time_left(population, agent, state, room % 3);
  case 5:
    return throng_get(population, agent, some_column(caller, population), caller->payload, room);
  case 6: return throng_key_number(throng_key_of(population, agent));
  case 7: return throng_agent_phase(throng_population_of(host->ground.world, agent), agent);
  case 8: return throng_hash_agents(some_selection(caller, population), &(uint64_t){0});
  default: return query_selection(some_selection(caller, population), room);
  }
}

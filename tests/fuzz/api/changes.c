#include "host.h"

#include <math.h>

static throng_status spawn(Caller *caller, throng_population *population) {
  size_t count = some_count(caller);
  if (throng_slot_count(population) + count % MOST_SLOTS > MOST_SLOTS) return THRONG_LIMIT;
  return throng_spawn(population, count, count <= LISTED ? caller->agents : NULL);
}

int64_t change_agents(Host *host, Caller *caller) {
  (void)host;
  static const double factors[] = {0.5, 0, 2, 1e-9, 1e300, -1, INFINITY, NAN};
  static const uint64_t keys[] = {0, 3, THRONG_KEY_NUMBERS - 2, UINT64_MAX};
  Choices *choices = caller->choices;
  throng_population *population = some_population(caller);
  uint32_t call = choose_below(choices, 16);
  if (call < 4) return spawn(caller, population);
  throng_selection agents = some_selection(caller, population);
  throng_state state = some_state(caller, population);
  bool on = !one_in(choices, 3);
  switch (call) {
  case 4: return throng_despawn(agents);
  case 5: return throng_evict(agents);
  case 6: return throng_request_named(agents, on ? "March" : "Marsh", &(throng_error){0});
  case 7: return throng_pause(agents, on);
  case 8: return throng_disable(agents, state, on);
  case 9: return throng_set_time_left(agents, state, !on, some_time(caller));
  case 10: return throng_scale_time_left(agents, on ? 0 : state, CHOOSE(choices, factors));
  case 11: return throng_trace(agents, on);
  case 12: return throng_give_keys(agents, CHOOSE(choices, keys));
  case 13: return throng_step_every(population, (uint32_t)some_count(caller));
  default: return throng_request(agents, state);
  }
}

int64_t write_column(Host *host, Caller *caller) {
  (void)host;
  throng_population *population = some_population(caller);
  throng_agent agent = some_agent(caller, population);
  throng_column column = some_column(caller, population);
  const throng_column_info *about =
      throng_column_about(throng_population_chart(population), column);
  throng_type type = about && !one_in(caller->choices, 16) ? about->type : THRONG_VEC3;
  choose_value(caller->choices, population, type, caller->payload);
  return throng_set(population, agent, column, caller->payload, throng_type_size(type));
}

int64_t tie(Host *host, Caller *caller) {
  (void)host;
  throng_population *population = some_population(caller);
  throng_agent owner = some_agent(caller, population);
  throng_state state = some_state(caller, population);
  throng_agent tied = some_agent(caller, some_population(caller));
  return (one_in(caller->choices, 2) ? throng_tie_id : throng_tie_agent)(population, owner, state,
                                                                         tied);
}

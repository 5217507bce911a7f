#include "host.h"

throng_population *some_population(Caller *caller) {
  Playground *ground = caller->ground;
  switch (choose_below(caller->choices, 16)) {
  case 13: return throng_next_population(ground->world, ground->crows); /* often null */
  case 14:
  case 15: return ground->crows;
  default: return ground->units;
  }
}

throng_agent some_agent(Caller *caller, const throng_population *population) {
  Choices *choices = caller->choices;
  uint32_t slots = throng_slot_count(population);
  uint32_t slot = choose_below(choices, slots > LISTED && !one_in(choices, 4) ? LISTED : slots);
  switch (choose_below(choices, 32)) {
  case 26: return throng_agent_at(population, slot) - 1; /* the slot's last */
  case 27: return throng_agent_at(population, slot) + 1; /* its next */
  case 28: return throng_agent_at(caller->ground->crows, slot);
  case 29: return throng_key(slot);
  case 30: return choose_bits(choices, sizeof(throng_agent));
  default: return throng_agent_at(population, slot);
  }
}

static throng_chart_info about(const throng_population *population) {
  return population ? *throng_chart_about(throng_population_chart(population))
                    : (throng_chart_info){0};
}

static uint32_t some_id(Caller *caller, uint32_t last) {
  return one_in(caller->choices, 64) ? (uint32_t)choose_bits(caller->choices, sizeof(uint32_t))
                                     : choose_below(caller->choices, last + 2);
}

throng_state some_state(Caller *caller, const throng_population *population) {
  return some_id(caller, about(population).states);
}

throng_column some_column(Caller *caller, const throng_population *population) {
  return some_id(caller, about(population).columns);
}

throng_event some_event(Caller *caller, const throng_population *population) {
  return some_id(caller, about(population).events);
}

throng_message some_message(Caller *caller, throng_population *population) {
  Choices *choices = caller->choices;
  throng_message message = {some_event(caller, population), caller->payload};
  message.size = choose_payload(choices, population, message.event, caller->payload);
  switch (choose_below(choices, 16)) {
  case 9: message.size = choose_below(choices, THRONG_MAX_PAYLOAD); break;
  case 10: message.payload = NULL; break;
  case 11: message = (throng_message){message.event}; break;
  case 12: message.scope = some_state(caller, population); break;
  case 13: message.origin = some_agent(caller, population); break;
  case 14: choose_value(choices, population, THRONG_SYMBOL, &message.name); break;
  default: break;
  }
  return message;
}

size_t some_count(Caller *caller) {
  static const size_t counts[] = {1, 2, 3, 0, 7, 65, 250, 1 << 27, UINT32_MAX, SIZE_MAX};
  return CHOOSE(caller->choices, counts);
}

throng_time some_time(Caller *caller) {
  static const throng_time times[] = {0,       1,         100000,        350000,   1000000,
                                      3000000, INT32_MAX, 4300000000,    -1,       INT64_MAX / 2,
                                      16000,   INT64_MAX, INT64_MAX - 1, INT64_MIN};
  return CHOOSE(caller->choices, times);
}

static throng_selection some_source(Caller *caller, throng_population *population) {
  Choices *choices = caller->choices;
  size_t count = choose_below(choices, LISTED + 1);
  switch (choose_below(choices, 6)) {
  case 0: return throng_one(population, some_agent(caller, population));
  case 1: return throng_range(population, (uint32_t)count, (uint32_t)some_count(caller));
  case 2:
    for (size_t i = 0; i < count; i++) caller->agents[i] = some_agent(caller, population);
    return throng_these(population, one_in(choices, 16) ? NULL : caller->agents, count);
  case 3:
    for (size_t i = 0; i < count; i++)
      caller->mask[i] = choose_bits(choices, 1) * (UINT64_MAX / 255);
    return throng_masked(population, one_in(choices, 16) ? NULL : caller->mask, count);
  default: return throng_all(population);
  }
}

static throng_selection narrow(Caller *caller, throng_selection agents) {
  static throng_selection (*const terms[])(throng_selection, throng_state) = {
      throng_in, throng_not_in, throng_or_in, throng_entered, throng_exited};
  Choices *choices = caller->choices;
  switch (choose_below(choices, 8)) {
  case 5: return throng_changed(agents);
  case 6: return throng_as_reader(agents, choose_below(choices, READERS + 1));
  case 7: return throng_in_phase(agents, choose_below(choices, THRONG_PHASE_PAUSED + 2));
  default: break;
  }
  throng_state state = some_state(caller, agents.population);
  return CHOOSE(choices, terms)(agents, state);
}

throng_selection some_selection(Caller *caller, throng_population *population) {
  static const uint32_t terms[] = {0, 0, 0, 0, 1, 1, 2, 3, THRONG_MAX_TERMS + 1};
  throng_selection agents = some_source(caller, population);
  for (uint32_t left = CHOOSE(caller->choices, terms); left; left--)
    agents = narrow(caller, agents);
  return agents;
}

/* Steering agents from outside their chart: tracing, requests, pause, disabled states and ties. */
#include "base/text.h"
#include "step/letters.h"
#include "world/world.h"

#include <stdio.h>

static void set_traced(throng_population *population, const Lanes *lanes, void *command) {
  uint64_t *traced = population->roster.blocks[lanes->block].traced;
  FOR_EACH_WORD (w, lanes)
    traced[w] =
        ((Command *)command)->on ? traced[w] | lanes->words[w] : traced[w] & ~lanes->words[w];
}

throng_status throng_trace(throng_selection agents, bool on) {
  throng_status status = check_writable(agents.population, 0);
  int64_t count = status ? status : throng_count(agents);
  if (count <= 0) return (throng_status)count;
  Features features = agents.population->roster.plan->features;
  if (on && !features.trace) {
    features.trace = true;
    status = tg_use_features(agents.population, features);
  }
  return status ? status : tg_change(&agents, 0, set_traced, (Command){COMMAND_TRACE, .on = on});
}

static void request(throng_population *population, const Lanes *lanes, void *context) {
  const Roster *roster = &population->roster;
  throng_state state = ((Command *)context)->state;
  Block *block = &roster->blocks[lanes->block];
  uint16_t *requests = (uint16_t *)roster->stores[roster->plan->extra.request];
  FOR_EACH_SLOT (slot, lanes) {
    requests[slot] = (uint16_t)state;
    if (is_active(roster, state, slot))
      clear_bit(block->requested, slot % BLOCK_LANES);
    else
      set_bit(block->requested, slot % BLOCK_LANES);
  }
  block->any_requested = true;
}

throng_status throng_request(throng_selection agents, throng_state state) {
  if (agents.population && !has_state(agents.population, state)) return THRONG_BAD_ID;
  return tg_change(&agents, THRONG_WITH_REQUESTS, request,
                   (Command){COMMAND_REQUEST, .state = state});
}

static void list_states(const throng_chart *chart, const char *name, throng_error *error) {
  throng_suggestion nearest = {.name = name};
  for (throng_state id = 1; id <= chart->about.states; id++)
    throng_suggest(&nearest, chart->states[id].about.name);
  tg_explain(error, THRONG_PROBLEM_UNKNOWN,
             "no state is called '%.100s'%s%.100s%s%s The states are", name,
             HINT_ARGUMENTS(nearest), nearest.best ? "" : ".");
  size_t used = strlen(error->text), room = sizeof error->text - sizeof ", ...";
  for (uint32_t order = 1; order <= chart->about.states; order++) {
    const char *state = chart->states[chart->by_order[order]].about.name;
    bool fits = used + strlen(state) + sizeof ", " <= room;
    used += (size_t)snprintf(error->text + used, sizeof error->text - used, "%s %s",
                             order > 1 ? "," : "", fits ? state : "...");
    if (!fits) return;
  }
}

throng_status throng_request_named(throng_selection agents, const char *state,
                                   throng_error *error) {
  const throng_chart *chart = throng_population_chart(agents.population);
  throng_status status =
      state ? throng_request(agents, throng_find_state(chart, state)) : THRONG_BAD_ARGUMENT;
  if (error && status == THRONG_BAD_ID && !throng_find_state(chart, state))
    list_states(chart, state, error);
  else
    tg_explain_status(error, status);
  return status;
}

static void pause_lanes(throng_population *population, const Lanes *lanes, void *context) {
  (void)context;
  Block *block = &population->roster.blocks[lanes->block];
  FOR_EACH_SLOT (slot, lanes) {
    if (!has_bit(block->deaf, slot % BLOCK_LANES)) tg_pause(&population->roster, slot);
  }
}

static void resume_lanes(throng_population *population, const Lanes *lanes, void *context) {
  (void)context;
  Block *block = &population->roster.blocks[lanes->block];
  FOR_EACH_SLOT (slot, lanes) {
    if (has_bit(block->paused, slot % BLOCK_LANES)) tg_resume(&population->roster, slot);
  }
}

throng_status throng_pause(throng_selection agents, bool paused) {
  return tg_change(&agents, THRONG_WITH_PAUSE, paused ? pause_lanes : resume_lanes,
                   (Command){COMMAND_PAUSE, .on = paused});
}

static void disable(throng_population *population, const Lanes *lanes, void *context) {
  const Roster *roster = &population->roster;
  const Command *what = context;
  Block *block = &roster->blocks[lanes->block];
  uint32_t *flags = (uint32_t *)roster->stores[roster->plan->extra.disabled + what->state / 32];
  uint32_t bit = 1U << what->state % 32, value = what->on ? bit : 0;
  FOR_EACH_SLOT (slot, lanes) flags[slot] = (flags[slot] & ~bit) | value;
  if (what->on) return;
  FOR_EACH_WORD (w, lanes) block->unsettled[w] |= lanes->words[w];
  block->any_unsettled = true;
}

throng_status throng_disable(throng_selection agents, throng_state state, bool disabled) {
  if (agents.population && !has_state(agents.population, state)) return THRONG_BAD_ID;
  return tg_change(&agents, THRONG_WITH_DISABLE, disable,
                   (Command){COMMAND_DISABLE, .state = state, .on = disabled});
}

static throng_status tie(throng_population *population, throng_agent owner, throng_state state,
                         Destination kind, uint64_t tied) {
  throng_status status = check_features(population, THRONG_WITH_TIES);
  if (!status)
    status = state && !has_state(population, state) ? THRONG_BAD_ID
                                                    : check_agent(&population->roster, owner);
  if (status) return status;
  const Roster *roster = &population->roster;
  Block *block = block_of(population, agent_slot(owner));
  if (population->world->busy && !(block->stepper && tg_stepper_may_act(block->stepper)))
    return THRONG_BUSY;
  if (state && !is_active(roster, state, agent_slot(owner))) return THRONG_INACTIVE;
  if (!population->world->busy)
    journal(population->world, &(Command){COMMAND_TIE, population, .agent = owner, .state = state,
                                          .on = kind == TO_AGENT, .number = tied});
  return tg_file_tie(roster, agent_slot(owner), state, kind, tied) ? THRONG_OK : THRONG_NO_MEMORY;
}

throng_status throng_tie_agent(throng_population *population, throng_agent owner,
                               throng_state state, throng_agent tied) {
  if (!population) return THRONG_BAD_ARGUMENT;
  const throng_population *home = throng_population_of(population->world, tied);
  throng_status status = home ? check_agent(&home->roster, tied) : THRONG_BAD_AGENT;
  return status ? status : tie(population, owner, state, TO_AGENT, tied);
}

throng_status throng_tie_id(throng_population *population, throng_agent owner, throng_state state,
                            uint64_t id) {
  return tie(population, owner, state, TO_HOST, id);
}

/* What these do depends only on the world, so that a replay does the same. */
#include "host.h"

void call_at_the_wrong_time(Host *host, Caller *caller) {
  throng_world *world = host->ground.world;
  throng_population_desc crows = {throng_population_chart(host->ground.crows)};
  int64_t result = THRONG_BUSY;
  switch (choose_below(caller->choices, 12)) {
  case 0: result = throng_step(world, 0); break;
  case 1: result = throng_restore(world, host->snapshot.data, host->snapshot.size, NULL); break;
  case 2: result = throng_rollback(world, host->checkpoint); break;
  case 3: result = throng_reload(host->ground.crows, &crows, NULL); break;
  case 4: result = throng_population_create(world, &crows, &(throng_population *){NULL}); break;
  case 5:
    result = throng_import(host->ground.units, host->export.data, host->export.size, NULL, 0, NULL);
    break;
  case 6: (void)query(host, caller); break;
  case 7:
  case 8: result = send_messages(host, caller); break;
  default: result = change_agents(host, caller);
  }
  REQUIRE(result < 0, "a call changed the world during a step");
}

static throng_status act(const throng_call *call, uint32_t index, Caller *caller) {
  throng_population *own = call->population, *other = some_population(caller);
  throng_agent self = throng_agent_at(own, call->slots[index]), agent = some_agent(caller, other);
  throng_state state = some_state(caller, own);
  uint32_t action = choose_below(caller->choices, 8);
  throng_message message = some_message(caller, action < 2 ? own : other);
  if (one_in(caller->choices, 32)) index = call->count;
  switch (action) {
  case 0:
  case 1: return throng_call_raise(call, index, &message);
  case 2: return throng_call_despawn(call, index, agent);
  case 3: /* not a unit, whose values in the host's arrays would be those of an empty slot */
    return throng_call_spawn(call, index, other == own ? caller->ground->crows : other,
                             state % 2 ? &message : NULL);
  case 4: return call->passes ? THRONG_BUSY : throng_tie_id(own, self, state, agent);
  case 5: return call->passes ? THRONG_BUSY : throng_tie_agent(own, self, state, agent);
  default: return throng_call_send(call, index, agent, &message);
  }
}

void behave(const throng_call *call) {
  Host *host = call->context;
  for (uint32_t i = 0; i < call->count; i++) {
    uint32_t slot = call->slots[i];
    const uint64_t situation[] = {host->temper, slot, call->state, call->target};
    Choices choices = choices_for(situation, sizeof situation);
    Caller caller = {&host->ground, &choices};
    if (call->passes) call->passes[i] = one_in(&choices, 2);
    if (slot >= LISTED || !one_in(&choices, 4)) continue;
    if (one_in(&choices, 4)) {
      call_at_the_wrong_time(host, &caller);
      continue;
    }
    throng_status status = act(call, i, &caller);
    REQUIRE(!call->passes || status, "a guard changed something");
  }
}

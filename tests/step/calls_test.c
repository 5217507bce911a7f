/* What callbacks and actions do to other agents: raise, send, spawn and despawn. */
#include "support/rig.h"

/* On "act", the agent calls `act`. */
static void start_actors(throng_callback act, size_t agents) {
  describe_switch();
  COLUMN("other", .type = THRONG_AGENT);
  TRANSITION(0, .event = "act", .actions = THRONG_ACTIONS(CALL("act")));
  TRANSITION(0, .event = "ask",
             .actions = THRONG_ACTIONS({THRONG_SEND, .event = "flip", .to_expr = "_event.origin"}));
  HOOK(THRONG_ON_NAME, .name = "act", .callback = act);
  start(agents);
}

RIG_SUITE(calls);

static throng_agent *others(void) { return writable("other"); }

static throng_agent other_of(const throng_call *call, uint32_t index) {
  return ((const throng_agent *)call->columns[column_id("other")])[call->slots[index]];
}

static void raise_own_digit(const throng_call *call) {
  for (uint32_t i = 0; i < call->count; i++) {
    uint32_t digit = call->slots[i] % 10;
    EXPECT_OK(throng_call_raise(call, i, MESSAGE("add", &digit, sizeof digit)));
    EXPECT_OK(throng_call_raise(call, i, MESSAGE("add")));
  }
}

Test(calls, raised_events_come_before_the_next_message) {
  uint32_t digit = 9;
  start_actors(raise_own_digit, BLOCK + 2);
  tell_all("act");
  EXPECT_OK(throng_broadcast(everyone(), MESSAGE("add", &digit, sizeof digit)));
  run_for(0);
  for (uint32_t slot = 0; slot < BLOCK + 2; slot++) expect_trail(slot, slot % 10 * 100 + 9);
}

static void ask_other(const throng_call *call) {
  for (uint32_t i = 0; i < call->count; i++)
    EXPECT_OK(throng_call_send(call, i, other_of(call, i), MESSAGE("ask")));
}

Test(calls, a_sent_message_arrives_in_the_next_step_and_names_its_sender) {
  start_actors(ask_other, BLOCK + 1);
  others()[0] = agent(BLOCK);
  deliver(0, "act");
  run_for(0);
  cr_expect_eq(throng_count(all_in("On")), 0);
  run_for(0);
  EXPECT_SLOTS(all_in("On"), 0);
}

Test(calls, the_host_can_name_an_origin) {
  start_actors(ask_other, 3);
  EXPECT_OK(throng_broadcast(only(0), MESSAGE("ask", .origin = agent(2))));
  post(1, "ask");
  run_for(0);
  run_for(0);
  EXPECT_SLOTS(all_in("On"), 2);
  expect_stats((throng_stats){.handled = 3, .undeliverable = 1});
}

static throng_population *nursery;

static void give_birth(const throng_call *call) {
  uint32_t slots_before = throng_slot_count(nursery);
  for (uint32_t i = 0; i < call->count; i++) {
    uint32_t digit = call->slots[i];
    EXPECT_OK(throng_call_spawn(call, i, nursery, MESSAGE("add", &digit, sizeof digit)));
  }
  cr_assert_eq(throng_slot_count(nursery), slots_before);
}

Test(calls, spawns_apply_at_the_end_in_the_order_of_those_who_asked) {
  enum { PARENTS = BLOCK + 70 };
  start_actors(give_birth, PARENTS);
  nursery = population;
  for (uint32_t slot = PARENTS; slot > 0; slot--) post(slot - 1, "act");
  run_for(0);
  const throng_output *births = expect_outputs(PARENTS);
  for (uint32_t i = 0; i < PARENTS; i++) {
    cr_assert(births[i].kind == THRONG_OUTPUT_SPAWNED && births[i].agent == agent(i));
    cr_assert_eq(births[i].other, agent(PARENTS + i));
  }
  cr_expect_eq(throng_count(throng_in_phase(everyone(), THRONG_PHASE_NEW)), PARENTS);
  run_for(0);
  for (uint32_t i = 0; i < PARENTS; i++) expect_trail(PARENTS + i, i);
}

Test(calls, a_spawn_that_does_not_fit_is_reported_with_no_agent) {
  uint32_t trails[1] = {0};
  start_actors(give_birth, 2);
  describe_switch();
  throng_array array = {column_id("trail"), trails, sizeof *trails};
  population_desc = (throng_population_desc){.capacity = 1, .arrays = &array, .array_count = 1};
  nursery = add_population(0);
  tell_all("act");
  run_for(0);
  const throng_output *births = expect_outputs(2);
  cr_expect(births[0].other == throng_agent_at(nursery, 0) && births[0].other != 0);
  cr_expect(births[1].kind == THRONG_OUTPUT_SPAWNED && births[1].other == 0);
}

static void replace_other(const throng_call *call) {
  for (uint32_t i = 0; i < call->count; i++) {
    EXPECT_OK(throng_call_despawn(call, i, other_of(call, i)));
    EXPECT_OK(throng_call_spawn(call, i, population, NULL));
    cr_assert_eq(throng_agent_phase(population, other_of(call, i)), THRONG_PHASE_RUNNING);
  }
}

Test(calls, spawns_go_before_despawns_and_an_agent_named_twice_goes_once) {
  start_actors(replace_other, 3);
  others()[0] = others()[2] = agent(1);
  post(0, "act");
  deliver(2, "act");
  EXPECT_SLOTS(everyone(), 0, 2, 3, 4);
}

static void make_mistakes(const throng_call *call) {
  throng_agent self = agent(call->slots[0]);
  const throng_message unknown = {.event = 99}, *oversized = MESSAGE("add", &self, sizeof self);
  EXPECT_STATUS(throng_call_raise(NULL, 0, MESSAGE("flip")), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_raise(call, call->count, MESSAGE("flip")), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_raise(call, 0, NULL), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_raise(call, 0, &unknown), THRONG_BAD_ID);
  EXPECT_STATUS(throng_call_raise(call, 0, oversized), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_send(call, call->count, self, MESSAGE("flip")), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_send(call, 0, self, NULL), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_send(call, 0, self, &unknown), THRONG_BAD_ID);
  EXPECT_STATUS(throng_call_send(call, 0, self, oversized), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_send(call, 0, UINT64_MAX / 2, MESSAGE("flip")), THRONG_BAD_AGENT);
  EXPECT_STATUS(throng_call_spawn(call, call->count, population, NULL), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_spawn(call, 0, NULL, NULL), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_call_spawn(call, 0, population, &unknown), THRONG_BAD_ID);
  EXPECT_STATUS(throng_call_despawn(call, call->count, self), THRONG_BAD_ARGUMENT);
  ((uint32_t *)call->columns[column_id("trail")])[call->slots[0]] = 1;
}

Test(calls, a_bad_one_gives_a_status_and_does_nothing) {
  start_actors(make_mistakes, 1);
  deliver(0, "act");
  run_for(0);
  expect_trail(0, 1);
  EXPECT_SLOTS(everyone(), 0);
  EXPECT_SLOTS(all_in("Off"), 0);
}

Test(calls, alive_has_one_answer_throughout_a_step) {
  COLUMN("other", .type = THRONG_AGENT);
  throng_state hunting = STATE("Hunting");
  TRANSITION(hunting, .cond = "!alive(other)", .target = "Idle");
  TRANSITION(hunting, .event = "die", .actions = THRONG_ACTIONS({THRONG_DESPAWN}));
  STATE("Idle");
  prepare(BLOCK + 1);
  for (uint32_t slot = 0; slot <= BLOCK; slot++) others()[slot] = agent(slot == BLOCK ? 0 : 1);
  others()[2] = 0;
  deliver(0, "die");
  EXPECT_SLOTS(all_in("Idle"), 2);
  EXPECT_OK(throng_spawn(population, 1, NULL));
  others()[0] = agent(0);
  run_for(0);
  EXPECT_SLOTS(all_in("Idle"), 2, BLOCK);
}

Test(calls, despawns_that_exit_actions_ask_for_apply_in_the_same_step) {
  enum { CHAIN = 50 };
  COLUMN("other", .type = THRONG_AGENT);
  throng_actions take_along =
      THRONG_ACTIONS({THRONG_DESPAWN, .expr = "other"},
                     TELL("bye", .params = THRONG_PARAMS(PARAM("who", "_self"))));
  TRANSITION(STATE("Linked", .on_exit = take_along), .event = "die",
             .actions = THRONG_ACTIONS({THRONG_DESPAWN}));
  start(CHAIN + 1);
  for (uint32_t slot = 0; slot < CHAIN; slot++) others()[slot] = agent((slot + 1) % CHAIN);
  deliver(0, "die");
  EXPECT_SLOTS(everyone(), CHAIN);
  const throng_output *farewells = expect_outputs(CHAIN);
  for (uint32_t i = 0; i < CHAIN; i++)
    cr_assert_eq(*(const throng_agent *)farewells[i].payload, farewells[i].agent);
}

Test(calls, agents_that_go_together_are_alive_in_each_others_exit_actions) {
  COLUMN("other", .type = THRONG_AGENT);
  STATE("Living", .on_exit = THRONG_ACTIONS({THRONG_IF, .expr = "alive(other)",
                                             .then = THRONG_ACTIONS(TELL("farewell"))}));
  start(BLOCK + 1);
  others()[0] = agent(BLOCK);
  others()[BLOCK] = agent(0);
  EXPECT_OK(throng_despawn(everyone()));
  run_for(0);
  expect_outputs(2);
}

static throng_call kept_call;
static void keep_call(const throng_call *call) { kept_call = *call; }

Test(calls, a_call_cannot_act_once_its_callback_has_returned) {
  start_actors(keep_call, 1);
  deliver(0, "act");
  run_for(0);
  EXPECT_STATUS(throng_call_raise(&kept_call, 0, MESSAGE("flip")), THRONG_BUSY);
  run_for(0);
  cr_expect_eq(throng_count(all_in("On")), 0);
}

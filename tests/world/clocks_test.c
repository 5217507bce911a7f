/* Pausing, stepping less often, and changing the time that timers have left. */
#include "support/rig.h"

/* Charging marks 1 after 10 us and 2 after 20 us, and its parent marks 3 after 40 us. A delayed
   send marks 4 after 80 us. Each update adds the step to `age`. */
static void set_up(void) {
  rig_set_up();
  COLUMN("trail", .type = THRONG_U32);
  COLUMN("age");
  throng_state alive =
      STATE("Alive", .on_entry = THRONG_ACTIONS({THRONG_SEND, .event = "echo", .delay = "80us"}),
            .on_update = THRONG_ACTIONS(ASSIGN("age", "age + Math.round(_dt * 1e6)")));
  throng_state charging = STATE("Charging", alive);
  TRANSITION(charging, .after = "10us", .cond = "false");
  TRANSITION(charging, .after = "10us", .actions = THRONG_ACTIONS(MARK(1)));
  TRANSITION(charging, .after = "20us", .actions = THRONG_ACTIONS(MARK(2)));
  TRANSITION(alive, .after = "40us", .actions = THRONG_ACTIONS(MARK(3)));
  TRANSITION(alive, .event = "echo", .actions = THRONG_ACTIONS(MARK(4)));
  STATE("Resting", alive, .on_entry = THRONG_ACTIONS(MARK(5)));
  population_desc.features = THRONG_WITH_EVERYTHING;
  start(BLOCK + 2);
}

TestSuite(clocks, .init = set_up, .fini = rig_tear_down);

static throng_time left(const char *source, uint32_t timer) {
  return throng_time_left(population, agent(BLOCK), state_id(source), timer);
}

Test(clocks, timers_are_numbered_by_delay_and_tell_their_time_left) {
  cr_expect_eq(throng_state_about(chart, state_id("Charging"))->timers, 2);
  run_for(12);
  EXPECT_STATUS(left("Charging", 0), THRONG_INACTIVE);
  cr_expect(left("Charging", 1) == 8 && left("Alive", 0) == 28);
}

Test(clocks, a_timer_can_be_set_only_while_it_runs) {
  run_for(10);
  EXPECT_OK(throng_set_time_left(only(BLOCK), state_id("Charging"), 0, 1));
  EXPECT_OK(throng_set_time_left(only(BLOCK), state_id("Charging"), 1, THRONG_SECOND));
  EXPECT_OK(throng_set_time_left(only(BLOCK), state_id("Alive"), 0, 0));
  run_for(0);
  expect_trail(BLOCK, 13);
  run_for(THRONG_SECOND);
  expect_trail(BLOCK, 42);
  expect_trail(BLOCK + 1, 1234);
}

Test(clocks, scaling_reaches_below_a_state_or_with_none_delayed_sends_too) {
  EXPECT_OK(throng_scale_time_left(only(BLOCK), state_id("Charging"), 3));
  EXPECT_OK(throng_scale_time_left(only(0), state_id("Alive"), 0.25));
  EXPECT_OK(throng_scale_time_left(only(1), 0, 0.25));
  cr_expect(left("Charging", 1) == 60 && left("Alive", 0) == 40);
  run_for(20);
  expect_trail(0, 123);
  expect_trail(1, 1234);
  expect_trail(BLOCK, 0);
}

Test(clocks, a_time_past_the_end_of_the_clock_never_comes) {
  run_for(1);
  EXPECT_OK(throng_scale_time_left(only(BLOCK), 0, 1e300));
  EXPECT_OK(throng_set_time_left(only(0), state_id("Charging"), 0, INT64_MAX));
  EXPECT_OK(throng_pause(everyone(), true));
  run_for(THRONG_SECOND);
  EXPECT_OK(throng_pause(everyone(), false));
  run_for(THRONG_SECOND);
  expect_trail(BLOCK, 0);
  expect_trail(0, 234);
}

Test(clocks, time_stands_still_for_a_paused_agent) {
  run_for(4);
  for (int twice = 0; twice < 2; twice++) {
    EXPECT_OK(throng_pause(only(BLOCK), true));
    run_for(THRONG_SECOND);
  }
  EXPECT_SLOTS(throng_in_phase(everyone(), THRONG_PHASE_PAUSED), BLOCK);
  cr_expect(left("Charging", 0) == 6 && value(BLOCK, "age") == 4);
  EXPECT_OK(throng_pause(everyone(), false));
  run_for(75);
  cr_expect_eq(throng_time_in_state(population, agent(BLOCK), state_id("Alive")), 79);
  expect_trail(BLOCK, 123);
  run_for(1);
  expect_trail(BLOCK, 4);
}

Test(clocks, messages_and_requests_wait_for_a_paused_agent) {
  post(BLOCK, "echo");
  EXPECT_OK(throng_pause(only(BLOCK), true));
  EXPECT_OK(throng_request(only(BLOCK), state_id("Resting")));
  deliver(BLOCK, "echo");
  expect_trail(BLOCK, 0);
  EXPECT_OK(throng_pause(only(BLOCK), false));
  run_for(0);
  expect_trail(BLOCK, 544);
  expect_stats((throng_stats){.handled = 2});
}

Test(clocks, a_paused_agents_slot_is_handed_on_clean) {
  EXPECT_OK(throng_pause(only(0), true));
  deliver(0, "echo");
  EXPECT_OK(throng_despawn(only(0)));
  EXPECT_OK(throng_spawn(population, 2, NULL));
  EXPECT_OK(throng_pause(only(BLOCK + 2), true));
  run_for(10);
  expect_trail(0, 1);
  cr_expect_not(is_in(BLOCK + 2, "Alive"));
  expect_stats((throng_stats){.undeliverable = 1});
}

Test(clocks, what_was_held_for_a_resumed_agent_goes_with_it) {
  EXPECT_OK(throng_pause(only(0), true));
  deliver(0, "echo");
  EXPECT_OK(throng_pause(only(0), false));
  EXPECT_OK(throng_despawn(only(0)));
  EXPECT_OK(throng_spawn(population, 1, NULL));
  run_for(0);
  expect_stats((throng_stats){.undeliverable = 1});
}

Test(clocks, a_population_stepped_less_often_gets_all_the_time_at_once) {
  EXPECT_OK(throng_step_every(population, 3));
  int own_steps = 0;
  for (int step = 1; step <= 9; step++) {
    double before = value(BLOCK, "age");
    run_for(4);
    bool stepped = value(BLOCK, "age") != before;
    own_steps += stepped;
    cr_expect_eq(value(BLOCK, "age"), stepped ? 4 * step : before);
    cr_expect_eq(left("Alive", 0), 40 - (throng_time)value(BLOCK, "age"));
  }
  cr_expect_eq(own_steps, 3);
  EXPECT_OK(throng_step_every(population, 1));
  run_for(4);
  expect_trail(BLOCK, 123);
}

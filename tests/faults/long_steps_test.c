/* Huge steps, and delays that are no proper time. */
#include "snapshot/copies.h"

RIG_SUITE(long_steps);

#define HOUR (3600 * THRONG_SECOND)
#define AGES (INT64_MAX - 1)

static void start_ticking(size_t agents) {
  describe("<datamodel><data id='every'/><data id='n' t:type='u32'/></datamodel>"
           "<state id='S'><transition t:afterexpr='every' target='S'>"
           "<assign location='n' expr='n + 1'/></transition></state>");
  prepare(agents);
}

static void tick_every(uint32_t slot, double seconds) {
  ((double *)writable("every"))[slot] = seconds;
}

static bool is_stopped(uint32_t slot) {
  return throng_agent_phase(population, agent(slot)) == THRONG_PHASE_STOPPED;
}

Test(long_steps, stop_a_repeating_timer_after_a_million_firings) {
  start_ticking(1);
  tick_every(0, 0.016);
  run_for(AGES);
  EXPECT_MENTION(expect_outputs(1)->text, "timer_limit");
  cr_expect(is_stopped(0));
  cr_expect_eq(value(0, "n"), 1000000);
}

static void expect_exact_limit(throng_time unit) {
  world_desc.timer_limit = 10;
  start_ticking(3);
  for (uint32_t slot = 0; slot < 3; slot++)
    tick_every(slot, (double)unit / THRONG_SECOND * (10 + slot));
  run_for(110 * unit);
  cr_expect(is_stopped(0) && !is_stopped(1) && !is_stopped(2));
  run_for(110 * unit);
  cr_expect(value(0, "n") == 10 && value(1, "n") == 20 && value(2, "n") == 18);
}

Test(long_steps, count_each_agent_and_step_afresh) { expect_exact_limit(THRONG_MILLISECOND); }
Test(long_steps, count_alike_over_many_hours) { expect_exact_limit(HOUR); }

Test(long_steps, end_when_rare_timers_keep_firing_for_ages) {
  world_desc.timer_limit = UINT32_MAX;
  start_ticking(2);
  tick_every(0, 86400);
  tick_every(1, 100003);
  run_for(AGES);
  cr_expect(is_stopped(0) && is_stopped(1));
}

Test(long_steps, fire_a_timer_that_is_ages_away) {
  start_ticking(1);
  tick_every(0, 9e12);
  run_for(AGES);
  cr_expect(value(0, "n") == 1 && !is_stopped(0));
}

/* Returns how many have arrived at once, and leaves the rest waiting. */
static double send_with_delay(const char *delay) {
  COLUMN("trail", .type = THRONG_U32);
  COLUMN("delay", .initial = delay);
  throng_action send = {THRONG_SEND, .event = "echo", .delay_expr = "delay"};
  TRANSITION(STATE("S", .on_entry = THRONG_ACTIONS(send)), .event = "echo",
             .actions = THRONG_ACTIONS(MARK(1)));
  start(1);
  return value(0, "trail");
}

Test(long_steps, a_send_that_is_negative_or_nan_or_no_duration_late_comes_at_once) {
  const char *delays[] = {"0 / 0", "-1", "-1 / 0", "'soon'", "'-1s'"};
  for (size_t i = 0; i < COUNT_OF(delays); i++, rig_reset())
    cr_expect_eq(send_with_delay(delays[i]), 1, "%s", delays[i]);
}

Test(long_steps, a_send_that_is_later_than_the_end_of_the_clock_never_comes) {
  const char *delays[] = {"1 / 0", "1e300", "'1e30s'"};
  for (size_t i = 0; i < COUNT_OF(delays); i++, rig_reset()) {
    send_with_delay(delays[i]);
    run_for(AGES);
    cr_expect_eq(value(0, "trail"), 0, "%s", delays[i]);
  }
}

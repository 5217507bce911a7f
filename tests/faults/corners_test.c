/* Paths that ordinary charts and hosts seldom take. */
#include "snapshot/copies.h"
#include "support/ledger.h"

#include <stdio.h>
#include <throng/formats.h>

RIG_SUITE(corners);

static void describe_entry(const char *actions) {
  char text[1024];
  (void)snprintf(text, sizeof text,
                 "<datamodel><data id='n' t:type='i32' expr='-1'/><data id='at' t:type='vec2'/>"
                 "</datamodel><t:event name='hit'><t:field name='amount' type='f32'/></t:event>"
                 "<state id='S'><onentry>%s</onentry></state>",
                 actions);
  describe(text);
}

Test(corners, logs_show_vectors_agents_and_bits) {
  static const char *const cases[][2] = {{"at + vec2(1.5, -2)", "(1.5, -2)"},
                                         {"_self", "agent 0"},
                                         {"0x1F + n", "30"},
                                         {"n >>> 28", "15"},
                                         {"4294967297.5 | n * 0", "1"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++, rig_reset()) {
    char action[128];
    (void)snprintf(action, sizeof action, "<log expr='%s'/>", cases[i][0]);
    describe_entry(action);
    start(1);
    cr_expect_str_eq(expect_outputs(1)->text, cases[i][1]);
  }
}

Test(corners, mistakes_are_named) {
  static const char *const cases[][2] = {
      {"<send event='hit'><param name='amuont' expr='1'/></send>", "did you mean 'amount'?"},
      {"<log expr='(at * 2).w'/>", "no member 'w'"},
      {"<log expr='vec2(_self, 1)'/>", "made of numbers"},
      {"<log expr='n ? _self : 1'/>", "the two sides of ?:"},
      {"<log expr='\"\\q\"'/>", "unknown escape"},
      {"<send event='hit' delay='1e30s'/>", "too long for the clock"},
      {"<if cond='ask()'><t:call name='ask'/></if>", "both a guard and an action"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++, rig_reset()) {
    throng_error error = {0};
    describe_entry(cases[i][0]);
    cr_expect_null(throng_build(builder, &error), "%s", cases[i][0]);
    EXPECT_MENTION(error.text, cases[i][1]);
  }
}

Test(corners, a_parallel_machine_ends_when_all_its_regions_have) {
  static const char machine[] =
      "{\"type\": \"parallel\", \"states\": {"
      "\"a\": {\"initial\": \"a1\", \"states\": {\"a1\": {\"on\": {\"A\": \"a2\"}},"
      "                                       \"a2\": {\"type\": \"final\"}}},"
      "\"b\": {\"initial\": \"b1\", \"states\": {\"b1\": {\"on\": {\"B\": \"b2\"}},"
      "                                       \"b2\": {\"type\": \"final\"}}}}}";
  EXPECT_OK(throng_read_chart_text(builder, machine, strlen(machine), NULL));
  start(1);
  deliver(0, "A");
  cr_expect_eq(throng_agent_phase(population, agent(0)), THRONG_PHASE_RUNNING);
  deliver(0, "B");
  cr_expect_eq(throng_agent_phase(population, agent(0)), THRONG_PHASE_DONE);
}

static void write_to_key(const throng_call *call) {
  throng_message scoped = {event_id("add"), .scope = state_id("On")};
  EXPECT_STATUS(throng_call_send(call, 0, throng_key(9), &scoped), THRONG_BAD_ARGUMENT);
  EXPECT_OK(throng_call_send(call, 0, throng_key(9), MESSAGE("add")));
}

Test(corners, a_callback_can_write_to_a_key) {
  describe_switch();
  HOOK(THRONG_ON_ENTRY, .name = "Off", .callback = write_to_key);
  population_desc.features = THRONG_WITH_KEYS | THRONG_WITH_SCOPES;
  prepare(1);
  EXPECT_OK(throng_give_keys(everyone(), 5));
  run_for(0);
  const throng_output *mail = expect_outputs(1);
  cr_expect(mail->kind == THRONG_OUTPUT_MAIL && mail->name == throng_symbol_of("add"));
  cr_expect(mail->other == throng_key(9) && mail->origin == throng_key(5));
  cr_expect_eq(*(const uint32_t *)mail->payload, 0);
}

static void note_age(const throng_call *call) {
  *(throng_time *)call->context = throng_time_in_state(population, agent(0), state_id("Life"));
}

Test(corners, a_callback_sees_the_time_of_the_timer_that_led_to_it) {
  throng_time age = 0;
  describe("<state id='Life'><state id='Young'><transition t:after='300ms' target='Old'/></state>"
           "<state id='Old'/></state>");
  HOOK(THRONG_ON_ENTRY, .name = "Old", .callback = note_age, .context = &age);
  population_desc.features = THRONG_WITH_TIME_IN_STATE;
  start(1);
  run_for(THRONG_SECOND);
  cr_expect_eq(age, MS(300));
}

Test(corners, a_replay_learns_the_symbols_that_the_host_gave) {
  throng_bytes recording = {0};
  describe_switch();
  start(1);
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  EXPECT_OK(throng_intern(world, "north", NULL));
  run_for(0);
  EXPECT_OK(throng_stop_recording(world, &recording));
  rig_reset();
  describe_switch();
  prepare(0);
  cr_expect_eq(replay(world, recording, NULL), 0);
  cr_expect_str_eq(throng_symbol_text(world, throng_symbol_of("north")), "north");
  throng_bytes_release(&recording);
}

static void expect_difference(throng_bytes before, const char *column) {
  throng_bytes after = save(world);
  throng_difference found;
  cr_expect_eq(throng_compare(before.data, before.size, after.data, after.size, NULL, &found), 1);
  cr_expect_str_eq(found.column, column, "%s", found.text);
  throng_bytes_release(&before);
  throng_bytes_release(&after);
}

Test(corners, a_comparison_tells_of_differences_beyond_agents) {
  describe_switch();
  start(1);
  throng_bytes before = save(world);
  EXPECT_OK(throng_step_every(population, 2));
  expect_difference(before, "time");
  before = save(world);
  describe_switch();
  add_population(0);
  expect_difference(before, "populations");
}

Test(corners, a_step_with_no_memory_for_its_threads_does_without) {
  use_ledger();
  world_desc.threads = 3;
  describe_switch();
  prepare(BLOCK + 1);
  tell_all("flip");
  books.ration = books.allocations;
  run_for(0);
  cr_expect_eq(throng_count(all_in("On")), BLOCK + 1);
}

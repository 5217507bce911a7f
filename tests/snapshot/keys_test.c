/* Agents that are known across worlds. */
#include "snapshot/copies.h"

#define RELAY \
  "<datamodel><data id='next' t:type='agent'/><data id='me' t:type='agent'/>" \
  "<data id='roll'/><data id='tax' t:shared='true' expr='1'/></datamodel>" \
  "<t:event name='baton'><t:field name='lap' type='u32'/></t:event>" \
  "<state id='Ready'><onentry><assign location='me' expr='_self'/>" \
  "<assign location='roll' expr='random()'/><send event='rest' delay='9s'/></onentry>" \
  "<onexit><log label='left'/></onexit>" \
  "<transition event='baton'><send event='baton' targetexpr='_event.origin'>" \
  "<param name='lap' expr='_event.data.lap + 1'/></send></transition>" \
  "<transition event='quit'><t:despawn/></transition></state>"

/* Agents 0 to 3 have the keys 10 to 13. */
static void set_up(void) {
  rig_set_up();
  describe(RELAY);
  population_desc.features = THRONG_WITH_KEYS;
  prepare(4);
  EXPECT_OK(throng_give_keys(everyone(), 10));
  run_for(0);
}

TestSuite(keys, .init = set_up, .fini = rig_tear_down);

static void pass_baton(uint32_t slot, uint64_t from, uint32_t lap) {
  EXPECT_OK(throng_forward(population, agent(slot),
                           MESSAGE("baton", &lap, sizeof lap, .origin = throng_key(from))));
}

static uint64_t sum_of(throng_selection agents) {
  uint64_t sum = 0;
  EXPECT_OK(throng_hash_agents(agents, &sum));
  return sum;
}

Test(keys, a_message_to_a_key_leaves_the_world_with_its_senders_key) {
  cr_assert_eq(((throng_agent *)writable("me"))[2], throng_key(12));
  pass_baton(2, 77, 5);
  post(2, "quit");
  run_for(0);
  const throng_output *mail = expect_outputs(2);
  cr_assert_eq(mail->kind, THRONG_OUTPUT_MAIL);
  cr_assert(throng_key_number(mail->other) == 77 && throng_key_number(mail->origin) == 12);
  cr_assert_eq(*(const uint32_t *)mail->payload, 6);
  cr_assert_eq(throng_count(everyone()), 3);
  EXPECT_OK(throng_spawn(population, 1, NULL));
  cr_assert_eq(throng_key_of(population, agent(2)), 0);
}

Test(keys, draws_and_hashes_follow_the_key_and_not_the_slot) {
  EXPECT_OK(throng_spawn(population, 2, NULL));
  EXPECT_OK(throng_give_keys(throng_range(population, 4, 2), 12));
  run_for(0);
  cr_assert(value(4, "roll") == value(2, "roll") && value(4, "roll") != value(5, "roll"));
  cr_assert_eq(sum_of(throng_range(population, 4, 2)), sum_of(only(2)) + sum_of(only(3)));
  pass_baton(4, 1, 1);
  cr_assert_neq(sum_of(only(4)), sum_of(only(2)));
  pass_baton(2, 1, 1);
  uint64_t same = sum_of(only(4));
  cr_assert_eq(same, sum_of(only(2)));
  *(double *)writable("tax") = 2;
  cr_assert_neq(sum_of(only(4)), same);
}

Test(keys, agents_move_whole_and_leave_nothing_behind) {
  pass_baton(1, 5, 1);
  *(double *)writable("tax") = 3;
  uint64_t before = sum_of(everyone());
  throng_bytes empty, first = export(throng_range(population, 0, 2)),
                      rest = export(throng_range(population, 2, 2));
  EXPECT_OK(throng_save_empty(world, &empty));
  EXPECT_OK(throng_evict(everyone()));
  *(double *)writable("tax") = 0;
  run_for(10 * THRONG_SECOND);
  expect_outputs(0);
  expect_stats((throng_stats){0});
  restore(world, empty);
  cr_assert_eq(throng_world_time(world), 0);
  import(population, rest);
  import(population, first);
  cr_assert_eq(throng_key_of(population, agent(3)), throng_key(11));
  cr_assert_eq(sum_of(everyone()), before);
}

Test(keys, mail_that_no_export_would_hold_stops_a_move) {
  throng_bytes empty;
  cr_assert_eq(throng_dispatch(population, agent(0), MESSAGE("baton", .origin = throng_key(1))), 1);
  EXPECT_STATUS(throng_evict(only(0)), THRONG_BUSY);
  EXPECT_STATUS(throng_save_empty(world, &empty), THRONG_BUSY);
  restore(world, save(world));
  run_for(0);
  cr_assert_eq(expect_outputs(1)->origin, throng_key(10));
  EXPECT_OK(throng_evict(only(0)));
}

Test(keys, a_recording_has_them) {
  throng_bytes recording;
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  pass_baton(1, 5, 1);
  EXPECT_OK(throng_evict(only(1)));
  EXPECT_OK(throng_spawn(population, 1, NULL));
  EXPECT_OK(throng_give_keys(only(1), 99));
  pass_baton(1, 5, 1);
  run_for(0);
  EXPECT_OK(throng_stop_recording(world, &recording));
  cr_assert_eq(replay(world, recording, NULL), 0);
  cr_assert_eq(throng_key_of(population, agent(1)), throng_key(99));
  throng_bytes_release(&recording);
}

Test(keys, what_cannot_work_is_refused) {
  EXPECT_STATUS(throng_give_keys(only(0), 1), THRONG_BAD_ARGUMENT);
  EXPECT_OK(throng_spawn(population, 2, NULL));
  EXPECT_STATUS(throng_give_keys(throng_range(population, 4, 2), THRONG_KEY_NUMBERS - 1),
                THRONG_LIMIT);
  EXPECT_STATUS(throng_key_number(agent(0)), THRONG_BAD_AGENT);
  cr_assert_eq(throng_key(THRONG_KEY_NUMBERS), 0);
  EXPECT_STATUS(throng_reload(population, &(throng_population_desc){chart}, NULL),
                THRONG_NOT_ENABLED);

  describe("<state id='Ready'><transition event='e' cond='alive(_event.origin)'/></state>");
  population_desc.features = THRONG_WITH_KEYS;
  throng_population *curious = add_population(1);
  EXPECT_STATUS(throng_give_keys(throng_all(curious), 0), THRONG_BAD_CHART);
  throng_bytes keyed = export(only(0));
  EXPECT_STATUS(throng_import(curious, keyed.data, keyed.size, NULL, 0, NULL), THRONG_BAD_CHART);
  throng_bytes_release(&keyed);
}

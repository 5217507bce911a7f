/* Saving, restoring and hashing, with the same charts. */
#include <math.h>

#include "snapshot/game.h"

RIG_SUITE(restore);

static void expect_copy_to_keep_up(size_t units, uint32_t round) {
  Game *game = game_after(units, round), *copy = open_game();
  throng_report report = restore(copy->world, save(game->world));
  cr_expect_eq((int64_t)report.agents,
               throng_count(throng_all(game->units)) + throng_count(throng_all(game->crows)));
  cr_expect_str_empty(report.text, "%s", report.text);
  expect_same(game, copy);
  for (uint32_t next = round; next < round + 8; next++) {
    play(game, next, 1);
    play(copy, next, 1);
    expect_same(game, copy);
  }
  close_game(game);
  close_game(copy);
}

Test(restore, a_copy_made_in_any_round_keeps_up) {
  for (uint32_t round = 0; round < 20; round++) expect_copy_to_keep_up(FEW, round);
}

Test(restore, across_blocks) { expect_copy_to_keep_up(BLOCK + 100, 7); }

Test(restore, saving_again_gives_the_same_bytes) {
  Game *game = game_after(3 * (size_t)FEW, 9), *other = game_after(BLOCK + 1, 2);
  restore(other->world, save(game->world));
  throng_bytes first = save(game->world), second = save(other->world);
  close_game(game);
  close_game(other);
  cr_assert_eq(first.size, second.size);
  cr_expect_arr_eq(first.data, second.data, first.size);
  throng_bytes_release(&first);
  throng_bytes_release(&second);
}

Test(restore, the_hash_is_the_same_for_any_instruction_set_and_threads) {
  Game *game = game_after(BLOCK + 100, 6);
  FOR_EACH_ISA (isa) {
    world_desc = (throng_world_desc){.isa = isa, .threads = 3};
    Game *other = game_after(BLOCK + 100, 6);
    cr_expect_eq(hash_of(game->world), hash_of(other->world));
    close_game(other);
  }
  close_game(game);
}

Test(restore, the_seed_comes_with_the_snapshot) {
  world_desc.seed = 7;
  Game *game = game_after(FEW, 2);
  world_desc.seed = 8;
  Game *copy = open_game();
  restore(copy->world, save(game->world));
  play(game, 2, 12);
  play(copy, 2, 12);
  expect_same(game, copy);
  close_game(game);
  close_game(copy);
}

Test(restore, handles_and_column_pointers_stay_valid) {
  describe_switch();
  start(3);
  throng_agent kept = agent(0), gone = agent(1), next = 0;
  uint32_t *trails = writable("trail");
  trails[0] = 5;
  EXPECT_OK(throng_despawn(only(1)));
  throng_bytes snapshot = save(world);
  EXPECT_OK(throng_spawn(population, 1, &next));
  EXPECT_OK(throng_despawn(everyone()));
  restore(world, snapshot);
  cr_expect_eq(agent(0), kept);
  cr_expect(writable("trail") == trails && trails[0] == 5);
  EXPECT_STATUS(throng_send(population, gone, event_id("flip"), NULL, 0), THRONG_DESPAWNED);
  EXPECT_OK(throng_spawn(population, 1, NULL));
  cr_expect_eq(agent(1), next);
}

Test(restore, what_the_hash_leaves_out_is_still_saved) {
  throng_symbol symbol = 0;
  population_desc.features = THRONG_WITH_CHANGES;
  describe_switch();
  start(2);
  deliver(1, "flip");
  uint64_t hash = hash_of(world);
  deliver(0, "idle");
  EXPECT_OK(throng_intern(world, "stranger", &symbol));
  throng_bytes snapshot = save(world);
  EXPECT_OK(throng_clear_changes(population, 0));
  cr_expect_eq(hash_of(world), hash);

  rig_reset();
  population_desc.features = THRONG_WITH_CHANGES;
  describe_switch();
  start(0);
  restore(world, snapshot);
  EXPECT_SLOTS(throng_entered(everyone(), state_id("On")), 1);
  expect_stats((throng_stats){1, 1});
  cr_expect_str_eq(throng_symbol_text(world, symbol), "stranger");
}

Test(restore, tracing_does_not_change_the_hash) {
  describe_switch();
  start(1);
  uint64_t hash = hash_of(world);
  EXPECT_OK(throng_trace(everyone(), true));
  for (int i = 0; i < 2; i++)
    cr_expect_eq(throng_dispatch(population, agent(0), MESSAGE("flip")), 1);
  cr_expect_eq(hash_of(world), hash);
}

Test(restore, all_nans_hash_alike) {
  COLUMN("x", THRONG_F32);
  STATE("A");
  start(1);
  *(float *)writable("x") = NAN;
  uint64_t hash = hash_of(world);
  *(float *)writable("x") = -NAN;
  cr_expect_eq(hash_of(world), hash);
}

Test(restore, populations_take_the_numbers_that_they_were_saved_with) {
  describe_switch();
  start(1);
  describe_switch();
  throng_agent survivor = throng_agent_at(add_population(1), 0);
  throng_population_destroy(population);
  throng_bytes snapshot = save(world);
  uint64_t hash = hash_of(world);

  rig_reset();
  describe_switch();
  start(0);
  restore(world, snapshot);
  cr_expect_eq(throng_population_of(world, survivor), population);
  cr_expect_eq(hash_of(world), hash);
}

static void expect_refusal(throng_bytes snapshot, throng_status wanted, const char *cause) {
  uint64_t hash = hash_of(world);
  throng_report report;
  EXPECT_STATUS(throng_restore(world, snapshot.data, snapshot.size, &report), wanted);
  EXPECT_MENTION(report.error.text, cause);
  cr_expect_eq(hash_of(world), hash);
  rig_reset();
}

Test(restore, a_world_that_cannot_hold_the_snapshot_is_left_alone) {
  population_desc.features = THRONG_WITH_PAUSE;
  describe_switch();
  start(3);
  EXPECT_OK(throng_pause(only(2), true));
  throng_bytes snapshot = save(world);
  describe_switch();
  add_population(1);
  expect_refusal(snapshot, THRONG_BAD_SNAPSHOT, "the world has 2");

  STATE("Stranger");
  start(1);
  expect_refusal(snapshot, THRONG_BAD_SNAPSHOT, "no state in common");

  describe_switch();
  start(1);
  expect_refusal(snapshot, THRONG_NOT_ENABLED, "paused agents");

  uint32_t trails[2] = {0};
  population_desc = (throng_population_desc){.capacity = 2,
                                             .features = THRONG_WITH_PAUSE,
                                             .arrays = &(throng_array){1, trails, sizeof *trails},
                                             .array_count = 1};
  describe_switch();
  start(1);
  expect_refusal(snapshot, THRONG_LIMIT, "3 slots");
  throng_bytes_release(&snapshot);
}

/* Reading the name for each message, or once for each of its dots, would take minutes. */
Test(restore, many_messages_with_one_long_name) {
  enum { MESSAGES = 50000 };
  static char name[1 << 20];
  for (size_t i = 0; i + 1 < sizeof name; i++) name[i] = i % 2 ? '.' : 'a';
  describe("<state id='A'><transition event='a' cond=\"_event.name != 'a'\"/></state>");
  start(MESSAGES);
  throng_message message = {throng_find_event(chart, name)};
  cr_assert_eq(message.event, event_id("a"));
  EXPECT_OK(throng_intern(world, name, &message.name));
  EXPECT_OK(throng_broadcast(everyone(), &message));
  restore(world, save(world));
  run_for(0);
  expect_stats((throng_stats){.handled = MESSAGES});
}

Test(restore, keeps_the_hash_when_a_pause_has_pushed_timers_past_the_end_of_the_clock) {
  describe("<state id='A'><onentry><send event='late' delay='1s'/></onentry>"
           "<transition t:after='1s' target='A'/></state>");
  population_desc.features = THRONG_WITH_PAUSE;
  start(1);
  EXPECT_OK(throng_pause(everyone(), true));
  run_for(INT64_MAX - 10);
  uint64_t hash = hash_of(world);
  restore(world, save(world));
  cr_expect_eq(hash_of(world), hash);
}

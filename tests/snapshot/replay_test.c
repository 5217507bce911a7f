#include "snapshot/game.h"

RIG_SUITE(replay);

static throng_bytes recording;

static void expect_replay_of(Game *game, size_t wanted_steps) {
  EXPECT_OK(throng_stop_recording(game->world, &recording));
  Game *other = open_game();
  size_t steps = 0;
  int result = replay(other->world, recording, &steps);
  expect_same(game, other);
  cr_expect_eq(result, 0);
  cr_expect_eq(steps, wanted_steps);
  throng_bytes_release(&recording);
  close_game(game);
  close_game(other);
}

Test(replay, a_run_with_inputs_and_every_call_of_the_game) {
  Game *game = game_after(BLOCK + 100, 3);
  record(game);
  play(game, 3, 10);
  expect_replay_of(game, 10);
}

Test(replay, restores_rollbacks_imports_periods_and_tracing) {
  Game *game = game_after(FEW, 2);
  throng_checkpoint *checkpoint = NULL;
  throng_bytes snapshot = save(game->world);
  record(game);
  play(game, 2, 3);
  EXPECT_OK(throng_capture(game->world, &checkpoint));
  restore(game->world, snapshot);
  play(game, 2, 2);
  EXPECT_OK(throng_rollback(game->world, checkpoint));
  import(game->units, export(throng_all(game->units)));
  EXPECT_OK(throng_step_every(game->units, 2));
  EXPECT_OK(throng_trace(throng_all(game->units), true));
  EXPECT_STATUS(throng_spawn(game->units, MOST_UNITS, NULL), THRONG_LIMIT);
  play(game, 5, 5);
  throng_checkpoint_destroy(checkpoint);
  expect_replay_of(game, 10);
}

static int stop_and_replay(void) {
  EXPECT_OK(throng_stop_recording(world, &recording));
  int result = replay(world, recording, NULL);
  throng_bytes_release(&recording);
  return result;
}

Test(replay, agents_that_left_together_do_so_again) {
  describe("<datamodel><data id='pal' t:type='agent'/></datamodel><state id='A'><onexit>"
           "<if cond='alive(pal)'><log expr='1'/></if></onexit></state>");
  start(3);
  ((throng_agent *)writable("pal"))[2] = agent(0);
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  EXPECT_OK(throng_despawn(throng_these(population, (throng_agent[]){agent(0), agent(2)}, 2)));
  cr_expect_eq(stop_and_replay(), 0);
}

Test(replay, a_write_to_a_column_that_is_no_input_makes_it_diverge) {
  describe_switch();
  start(1);
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  *(uint32_t *)writable("trail") = 1;
  run_for(1);
  cr_expect_eq(stop_and_replay(), THRONG_DIVERGED);
}

Test(replay, changing_the_populations_spoils_a_recording) {
  describe("<state id='A'/>");
  start(1);
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  edit("<state id='A'/>");
  EXPECT_STATUS(throng_stop_recording(world, &recording), THRONG_BAD_SNAPSHOT);
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  describe_switch();
  add_population(1);
  EXPECT_STATUS(throng_stop_recording(world, &recording), THRONG_BAD_SNAPSHOT);
  EXPECT_STATUS(throng_stop_recording(world, &recording), THRONG_INACTIVE);
}

Test(replay, a_reload_may_remove_a_column_that_is_an_input) {
  describe("<datamodel><data id='at' t:type='vec3'/></datamodel><state id='A'/>");
  start(1);
  EXPECT_OK(throng_start_recording(world, &(throng_input){population, column_id("at")}, 1));
  edit("<state id='A'/>");
  run_for(1);
  EXPECT_STATUS(throng_stop_recording(world, &recording), THRONG_BAD_SNAPSHOT);
}

Test(replay, what_a_recording_does_not_allow) {
  describe_switch();
  start(1);
  EXPECT_STATUS(throng_start_recording(world, &(throng_input){population, 99}, 1), THRONG_BAD_ID);
  EXPECT_STATUS(throng_start_recording(world, &(throng_input){NULL, 1}, 1), THRONG_BAD_ARGUMENT);
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  EXPECT_STATUS(throng_start_recording(world, NULL, 0), THRONG_BUSY);
  cr_expect_eq(throng_begin_step(world, 1), 1);
  EXPECT_STATUS(throng_job_dispatch(world, 0, agent(0), MESSAGE("flip")), THRONG_BUSY);
  EXPECT_OK(throng_end_step(world));
  cr_expect_eq(stop_and_replay(), 0);
}

Test(replay, a_value_that_is_set_by_a_call_needs_no_input) {
  describe(
      "<datamodel><data id='at' t:type='vec2'/></datamodel>"
      "<state id='Home'><transition cond='at.y > 1' target='Away'/></state><state id='Away'/>");
  start(3);
  EXPECT_OK(throng_start_recording(world, NULL, 0));
  EXPECT_OK(throng_set(population, agent(2), column_id("at"), (float[]){1, 2}, 2 * sizeof(float)));
  run_for(0);
  EXPECT_OK(throng_stop_recording(world, &recording));
  cr_assert_eq(replay(world, recording, NULL), 0);
  EXPECT_SLOTS(all_in("Away"), 2);
  throng_bytes_release(&recording);
}

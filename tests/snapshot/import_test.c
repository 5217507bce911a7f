/* Moving some agents. */
#include "snapshot/game.h"

RIG_SUITE(import);

#define FRIENDS \
  "<datamodel><data id='pal' t:type='agent'/><data id='roll'/>" \
  "<data id='tax' t:shared='true' expr='1'/></datamodel>" \
  "<t:event name='meet'><t:field name='who' type='agent'/></t:event>" \
  "<state id='A'><transition t:after='1s' target='B'/><transition event='meet'>" \
  "<assign location='pal' expr='_event.data.who'/></transition></state>" \
  "<state id='B'><onentry><assign location='roll' expr='random()'/></onentry></state>"

Test(import, copies_get_new_handles_and_keep_their_time_and_luck) {
  describe(FRIENDS);
  start(3);
  run_for(MS(400));
  throng_bytes bytes = export(throng_range(population, 1, 2));
  *(double *)writable("tax") = 5;
  throng_agent handles[2] = {0};
  cr_expect_eq(throng_import(population, bytes.data, bytes.size, handles, 1, NULL), 2);
  cr_expect(handles[0] == agent(3) && !handles[1]);
  cr_expect_eq(value(0, "tax"), 5);
  run_for(MS(600));
  cr_expect(value(3, "roll") == value(1, "roll") && value(3, "roll") != value(4, "roll"));
  run_for(5000 * THRONG_SECOND);
  import(population, bytes);
  cr_expect_eq(time_left(6, "A", 0), MS(600));
}

Test(import, they_go_on_referring_to_each_other) {
  population_desc.features = THRONG_WITH_TIES;
  describe(FRIENDS);
  start(4);
  throng_agent *pals = writable("pal"), first = agent(0);
  pals[0] = agent(1);
  pals[1] = agent(3);
  EXPECT_OK(throng_send(population, agent(2), event_id("meet"), &first, sizeof first));
  EXPECT_OK(throng_tie_agent(population, agent(0), 0, agent(2)));
  import(population, export(throng_range(population, 0, 3)));
  run_for(0);
  pals = writable("pal");
  cr_expect(pals[4] == agent(5) && pals[5] == agent(3) && pals[6] == agent(4));
  EXPECT_OK(throng_despawn(only(4)));
  run_for(0);
  EXPECT_SLOTS(everyone(), 0, 1, 2, 3, 5);
}

Test(import, into_a_population_of_another_chart) {
  describe_switch();
  start(1);
  describe("<state id='Lit'><state id='On'/></state><state id='Dark'/>");
  throng_population *lamps = add_population(2);
  run_for(0);
  throng_report report = import(population, export(throng_all(lamps)));
  EXPECT_SLOTS(all_in("On"), 1, 2);
  cr_expect(report.moved == 2 && report.lost_states == 2 && report.new_columns == 1);
}

Test(import, every_kind_of_state_moves_to_another_world) {
  Game *game = game_after(3 * (size_t)FEW, 8), *other = open_game();
  EXPECT_OK(throng_step(other->world, 3 * (throng_time)ROUND));
  cr_expect_str_empty(import(other->units, export(throng_all(game->units))).text);
  for (int step = 0; step < 8; step++) {
    for (throng_phase phase = THRONG_PHASE_NEW; phase <= THRONG_PHASE_PAUSED; phase++)
      cr_expect_eq(throng_count(throng_in_phase(throng_all(game->units), phase)),
                   throng_count(throng_in_phase(throng_all(other->units), phase)));
    throng_state guard = throng_find_state(game->unit_chart, "Guard");
    cr_expect_eq(throng_count(throng_in(throng_all(game->units), guard)),
                 throng_count(throng_in(throng_all(other->units), guard)));
    EXPECT_OK(throng_step(game->world, MS(30)));
    EXPECT_OK(throng_step(other->world, MS(30)));
  }
  close_game(game);
  close_game(other);
}

Test(import, no_agents_are_fine_and_too_many_are_not) {
  Game *game = game_after(BLOCK, 1);
  uint64_t hash = hash_of(game->world);
  cr_expect_eq(import(game->units, export(throng_range(game->units, 0, 0))).agents, 0);
  throng_bytes bytes = export(throng_all(game->units));
  EXPECT_STATUS(throng_import(game->units, bytes.data, bytes.size, NULL, 0, NULL), THRONG_LIMIT);
  cr_expect_eq(hash_of(game->world), hash);
  throng_bytes_release(&bytes);
  close_game(game);
}

Test(import, an_agent_that_is_older_than_its_world_can_be_saved_at_any_age) {
  const throng_time age = INT64_MAX - 10;
  describe("<state id='A'/>");
  population_desc.features = THRONG_WITH_TIME_IN_STATE;
  prepare(0);
  throng_bytes beginning = save(world);
  EXPECT_OK(throng_spawn(population, 1, NULL));
  run_for(age);
  throng_bytes elder = export(everyone());
  restore(world, beginning);
  import(population, elder);
  run_for(3);
  restore(world, save(world));
  cr_expect_eq(throng_time_in_state(population, agent(0), state_id("A")), age + 3);
  run_for(100);
  cr_expect_eq(throng_time_in_state(population, agent(0), state_id("A")), INT64_MAX);
  restore(world, save(world));
  cr_expect_eq(throng_time_in_state(population, agent(0), state_id("A")), INT64_MAX);
}

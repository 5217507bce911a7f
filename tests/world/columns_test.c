#include "support/rig.h"

#include <stdio.h>

RIG_SUITE(columns);

Test(columns, one_agents_value_is_reached_wherever_it_lives) {
  struct {
    double other;
    float pos[2];
  } bodies[3] = {[2] = {9, {1, 2}}};
  throng_column pos = COLUMN("pos", .type = THRONG_VEC2);
  throng_column wind = COLUMN("wind", .type = THRONG_F64, .shared = true);
  throng_state calm = STATE("Calm"), windy = STATE("Windy");
  throng_column gusts = COLUMN("gusts", .type = THRONG_U32, .local_to = windy, .initial = "4");
  TRANSITION(calm, .cond = "wind > 1", .target = "Windy");
  population_desc = (throng_population_desc){
      .capacity = 3, .arrays = &(throng_array){pos, bodies->pos, sizeof *bodies}, 1};
  start(3);

  float read[2];
  EXPECT_OK(throng_get(population, agent(2), pos, read, sizeof read));
  cr_assert(read[0] == 1 && read[1] == 2);
  EXPECT_OK(throng_set(population, agent(1), pos, read, sizeof read));
  cr_assert(bodies[1].pos[1] == 2 && bodies[2].other == 9);

  uint32_t count = 0;
  EXPECT_STATUS(throng_get(population, agent(1), gusts, &count, sizeof count), THRONG_INACTIVE);
  EXPECT_OK(throng_set(population, agent(2), wind, &(double){2}, sizeof(double)));
  run_for(0);
  EXPECT_OK(throng_get(population, agent(1), gusts, &count, sizeof count));
  cr_assert_eq(count, 4);
  EXPECT_STATUS(throng_get(population, agent(1), wind, &count, sizeof count), THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(throng_get(population, agent(1), 99, &count, sizeof count), THRONG_BAD_ID);
  EXPECT_STATUS(throng_set(population, 0, gusts, &count, sizeof count), THRONG_BAD_AGENT);
}

/* A ring of `length` states beside a region of two. */
static void describe_ring(int length) {
  throng_state both = STATE("Both", .kind = THRONG_PARALLEL);
  throng_state ring = STATE("Ring", .parent = both), pair = STATE("Pair", .parent = both);
  STATE("Last", .parent = ring, .kind = THRONG_DEEP_HISTORY);
  for (int i = 0; i < length; i++) {
    char name[16], next[16];
    (void)snprintf(name, sizeof name, "r%d", i);
    (void)snprintf(next, sizeof next, "r%d", (i + 1) % length);
    TRANSITION(STATE(name, .parent = ring), .event = "turn", .target = next);
  }
  TRANSITION(STATE("Off", .parent = pair), .event = "turn", .target = "On");
  STATE("On", .parent = pair);
  TRANSITION(both, .event = "quit", .target = "Out");
  STATE("Out");
}

Test(columns, a_census_agrees_with_counts) {
  FOR_EACH_ISA (isa) {
    for (int length = 2; length < 400; length *= 5) {
      rig_reset();
      world_desc.isa = isa;
      describe_ring(length);
      start(BLOCK + 77);
      for (uint32_t slot = 0; slot < BLOCK + 77; slot += 3)
        for (uint32_t turn = 0; turn < slot % 7; turn++) post(slot, slot % 5 ? "turn" : "quit");
      run_for(0);
      EXPECT_OK(throng_despawn(throng_range(population, 100, 50)));
      EXPECT_OK(throng_spawn(population, 10, NULL));
      uint32_t counts[400];
      EXPECT_OK(throng_census(population, counts, COUNT_OF(counts)));
      for (throng_state id = 1; throng_state_about(chart, id); id++)
        cr_assert_eq(counts[id - 1], throng_count(throng_in(everyone(), id)));
    }
  }
}

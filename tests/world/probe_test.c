#include "support/rig.h"

#include <stdio.h>
#include <string.h>

static char seen[1024];

/* Appends, as in "vetoed 2 hit:5; ". */
static void see(void *context, const throng_sighting *sighting) {
  static const char *const kinds[] = {"taken",   "vetoed",    "armed",  "deferred",
                                      "dropped", "requested", "entered"};
  cr_assert_eq(context, seen);
  char *end = seen + strlen(seen);
  end += sprintf(end, "%s %u", kinds[sighting->kind], sighting->transition);
  if (sighting->state) end += sprintf(end, " %s", throng_state_about(chart, sighting->state)->name);
  const throng_event_info *event = throng_event_about(chart, sighting->event);
  if (event) end += sprintf(end, " %s", event->name);
  if (event && event->field_count) end += sprintf(end, ":%u", *(const uint32_t *)sighting->payload);
  (void)sprintf(end, "; ");
}

static void expect_seen(const char *wanted) {
  cr_assert_str_eq(seen, wanted);
  *seen = 0;
}

static void probe(throng_agent followed, throng_state watched) {
  EXPECT_OK(throng_set_probe(
      population, &(throng_probe){see, seen, &followed, followed != 0, &watched, watched != 0}));
}

static void describe_guard(void) {
  COLUMN("hp", .type = THRONG_U32, .initial = "10");
  EVENT("hit", .fields = THRONG_FIELDS(FIELD("amount", THRONG_U32)));
  throng_state alive = STATE("Alive", .kind = THRONG_PARALLEL);
  throng_state legs = STATE("Legs", .parent = alive), arms = STATE("Arms", .parent = alive);
  throng_state standing = STATE("Standing", .parent = legs);
  throng_state down = STATE("Down", .parent = legs, .defer = "wave");
  STATE("Dead");
  TRANSITION(standing, .event = "hit", .cond = "_event.data.amount > 5", .target = "Down"); /* 1 */
  TRANSITION(arms, .event = "hit", .cond = "_event.data.amount > 3");                       /* 2 */
  TRANSITION(alive, .event = "hit", .cond = "_event.data.amount == 1", .target = "Dead");   /* 3 */
  TRANSITION(down, .after = "1s", .cond = "hp > 10", .target = "Standing");                 /* 4 */
  TRANSITION(down, .event = "help", .after = "2s", .target = "Standing");                   /* 5 */
  TRANSITION(standing, .event = "wave");                                                    /* 6 */
  TRANSITION(standing, .event = "nod");                   /* 7, with the same effect */
  TRANSITION(alive, .cond = "hp == 0", .target = "Dead"); /* 8 */
  population_desc.features = THRONG_WITH_REQUESTS;
  start(BLOCK + 10);
}

RIG_SUITE(probe);

static void hit(uint32_t slot, uint32_t amount) {
  EXPECT_OK(throng_send(population, agent(slot), event_id("hit"), &amount, sizeof amount));
}

Test(probe, only_the_guards_that_were_asked_are_vetoes) {
  FOR_EACH_ISA (isa) {
    rig_reset();
    world_desc.isa = isa;
    describe_guard();
    probe(agent(BLOCK + 1), 0);
    hit(1, 9);
    hit(BLOCK + 1, 2);
    hit(BLOCK + 1, 4);
    hit(BLOCK + 1, 6);
    run_for(0);
    expect_seen("vetoed 1 hit:2; vetoed 2 hit:2; vetoed 3 hit:2; dropped 0 hit:2; "
                "vetoed 1 hit:4; vetoed 3 hit:4; taken 2 hit:4; "
                "taken 1 hit:6; taken 2 hit:6; ");
    expect_outputs(0);
  }
}

Test(probe, timers_deferrals_requests_and_eventless_transitions_are_seen) {
  describe_guard();
  probe(agent(0), 0);
  EXPECT_OK(throng_request(everyone(), state_id("Down")));
  post(0, "wave");
  post(0, "help");
  run_for(3 * THRONG_SECOND);
  expect_seen("requested 0 Down; deferred 0 wave; armed 5 help; vetoed 4; taken 5; taken 6 wave; ");
  EXPECT_OK(throng_set(population, agent(0), column_id("hp"), &(uint32_t){0}, sizeof(uint32_t)));
  run_for(0);
  expect_seen("taken 8; ");
}

Test(probe, a_watched_state_shows_one_stranger_and_how_it_came) {
  describe_guard();
  probe(0, state_id("Down"));
  hit(3, 7);
  hit(4, 7);
  run_for(0);
  expect_seen("entered 1 Down hit:7; ");
  probe(0, 0);
  hit(5, 7);
  run_for(0);
  expect_seen("");
}

Test(probe, an_undrawn_choice_is_no_veto) {
  throng_state rolling = STATE("Rolling");
  TRANSITION(rolling, .event = "roll", .weight = "1e-300");
  TRANSITION(rolling, .event = "roll", .weight = "1");
  start(1);
  probe(agent(0), 0);
  deliver(0, "roll");
  expect_seen("taken 2 roll; ");
}

Test(probe, traffic_is_exact_and_outlasts_changes_of_plan_and_size) {
  world_desc.threads = 2;
  describe_guard();
  uint64_t counts[8];
  EXPECT_STATUS(throng_traffic(population, counts, 8), THRONG_NOT_ENABLED);
  probe(0, 0);
  tell_all("wave");
  post(7, "nod");
  hit(1, 9);
  post(1, "help");
  run_for(0);
  EXPECT_OK(throng_trace(only(0), true));
  probe(0, state_id("Dead"));
  EXPECT_OK(throng_spawn(population, 4 * (size_t)BLOCK, NULL));
  run_for(2 * THRONG_SECOND);
  EXPECT_STATUS(throng_traffic(population, counts, 7), THRONG_BAD_ARGUMENT);
  EXPECT_OK(throng_traffic(population, counts, 8));
  cr_assert_arr_eq(counts, ((uint64_t[]){1, 1, 0, 0, 1, BLOCK + 10, 1, 0}), sizeof counts);
  EXPECT_OK(throng_set_probe(population, NULL));
  cr_assert(!throng_has_probe(population));
  hit(2, 1);
  run_for(0);
  cr_assert(is_in(2, "Dead"));
  expect_seen("");
}

Test(probe, the_next_agent_of_a_slot_is_not_followed) {
  describe_guard();
  probe(agent(0), 0);
  EXPECT_OK(throng_despawn(only(0)));
  EXPECT_OK(throng_spawn(population, 1, NULL));
  deliver(0, "wave");
  expect_seen("");
}

Test(probe, bad_probes_are_refused) {
  describe_guard();
  throng_agent many[THRONG_MAX_FOLLOWED + 1] = {0};
  EXPECT_STATUS(throng_set_probe(population, &(throng_probe){see, seen, many, COUNT_OF(many)}),
                THRONG_LIMIT);
  EXPECT_STATUS(throng_set_probe(population, &(throng_probe){NULL, NULL, many, 1}),
                THRONG_BAD_ARGUMENT);
  EXPECT_STATUS(
      throng_set_probe(population, &(throng_probe){see, .watched = &(throng_state){99}, 1}),
      THRONG_BAD_ID);
  cr_assert(!throng_has_probe(population));
}

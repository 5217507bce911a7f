/* One agent's long queues keep their order, and are as quick as short ones. With very many letters,
   a search from one end for each would take many minutes. */
#include "snapshot/copies.h"
#include "support/ledger.h"

RIG_SUITE(queues);

enum { VERY_MANY = 400000 };

#define WITH_N "<datamodel><data id='n' t:type='u32'/></datamodel>"
#define COUNT "<assign location='n' expr='n + 1'/>"

static void post_many(const char *event) {
  throng_event id = event_id(event);
  for (int i = 0; i < VERY_MANY; i++)
    if (throng_send(population, agent(0), id, NULL, 0)) cr_assert_fail("%s was refused", event);
}

static void start_alone(const char *children) {
  world_desc.queue_limit = world_desc.microstep_limit = VERY_MANY + 1;
  describe(children);
  start(1);
}

static int64_t letter_count(void) { return throng_letters(population, agent(0), NULL, 0); }

Test(queues, random_delays_that_multiply_reach_a_huge_limit) {
  start_alone("<state id='S'><transition event='go'>"
              "  <send event='go' delayexpr='random()'/><send event='go' delayexpr='random()'/>"
              "</transition></state>");
  post(0, "go");
  run_for(100 * THRONG_SECOND);
  EXPECT_MENTION(expect_outputs(1)->text, "queue_limit");
}

Test(queues, a_send_is_cancelled_among_very_many) {
  start_alone(WITH_N "<state id='S'>"
                     "  <transition event='go'>"
                     "    <cancel sendid='last'/><send event='ping' id='last' delay='2s'/>"
                     "    <send event='ping' id='other' delay='1s'/>"
                     "  </transition>"
                     "  <transition event='ping'>" COUNT "</transition>"
                     "</state>");
  post_many("go");
  run_for(0);
  cr_expect_eq(letter_count(), VERY_MANY + 1);
  run_for(2 * THRONG_SECOND);
  cr_expect_eq(value(0, "n"), VERY_MANY + 1);
}

Test(queues, very_many_deferred_events_are_kept_again_in_their_places) {
  start_alone(WITH_N
              "<state id='A' t:defer='first rest'><transition event='on' target='B'/></state>"
              "<state id='B' t:defer='first rest'><transition event='on' target='C'/></state>"
              "<state id='C' t:defer='rest'><transition event='first'>" COUNT
              "</transition></state>");
  post(0, "first");
  post_many("rest");
  post(0, "on");
  post(0, "on");
  run_for(0);
  cr_expect_eq(value(0, "n"), 1);
  cr_expect_eq(letter_count(), VERY_MANY);
}

static const char nested[] =
    "<state id='Outer'>"
    "  <state id='Middle'>"
    "    <state id='Inner'><transition event='flip' target='Inner'/></state>"
    "    <transition event='leave' target='Middle'/>"
    "  </state>"
    "</state>";

static void tie(const char *state, uint64_t id) {
  if (throng_tie_id(population, agent(0), state ? state_id(state) : 0, id))
    cr_assert_fail("no tie");
}

Test(queues, very_many_ties_do_not_slow_the_states_below_them) {
  population_desc.features = THRONG_WITH_TIES;
  start_alone(nested);
  for (uint64_t id = 0; id < VERY_MANY; id++) tie("Outer", id);
  tie("Inner", VERY_MANY);
  restore(world, save(world));
  post_many("flip");
  run_for(0);
  cr_expect_eq(expect_outputs(1)->other, VERY_MANY);
}

/* Expects the ids that leave this remainder by 4 or the next, in order. */
static void expect_released(uint64_t first_remainder) {
  const throng_output *released = expect_outputs(200);
  for (uint64_t i = 0; i < 200; i++)
    cr_assert_eq(released[i].other, i / 2 * 4 + first_remainder + i % 2);
}

static void tie_in_turns(void) {
  static const char *const states[] = {"Inner", "Middle", "Outer", NULL};
  population_desc.features = THRONG_WITH_TIES;
  start_alone(nested);
  for (uint64_t id = 0; id < 400; id++) tie(states[id % 4], id);
}

Test(queues, ties_to_several_states_are_released_in_the_order_of_tying) {
  tie_in_turns();
  deliver(0, "leave");
  expect_released(0);
  EXPECT_OK(throng_despawn(only(0)));
  run_for(0);
  expect_released(2);
}

Test(queues, ties_that_memory_is_lacking_for_last_until_the_despawn) {
  use_ledger();
  tie_in_turns();
  post(0, "leave");
  books.ration = books.allocations + 2;
  EXPECT_STATUS(throng_step(world, 0), THRONG_NO_MEMORY);
  books.ration = SIZE_MAX;
  EXPECT_OK(throng_despawn(only(0)));
  run_for(0);
  throng_outputs outputs = throng_world_outputs(world);
  size_t released = 0;
  for (size_t i = 0; i < outputs.count; i++)
    released += outputs.items[i].kind == THRONG_OUTPUT_RELEASED;
  cr_expect_eq(released, 400);
}

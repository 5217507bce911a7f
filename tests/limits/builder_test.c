/* The same limits hold for a chart that is described in C, and for a world. */
#include "edges.h"
#include "support/rig.h"

#include <stdio.h>
#include <string.h>

RIG_SUITE(builder_limits);

static const char *numbered(const char *prefix, int number) {
  static char name[32];
  (void)snprintf(name, sizeof name, "%s%d", prefix, number);
  return name;
}

static void add_states(int count) {
  while (count--) STATE(NULL);
}

static void add_transitions(int count) {
  for (throng_state state = STATE("A"); count--;) TRANSITION(state);
}

static void add_events(int count) {
  for (STATE("A"); count--;) EVENT(numbered("e", count));
}

static void add_columns(int count) {
  for (STATE("A"); count--;) COLUMN(numbered("c", count));
}

static void add_long_name(int length) {
  throng_bytes name = expand((Pattern){"", "n"}, length);
  STATE("A");
  COLUMN(name.data);
  throng_bytes_release(&name);
}

static void nest(int depth) {
  for (throng_state parent = 0; depth--;) parent = STATE(NULL, .parent = parent);
}

static void add_targets(int count) {
  throng_bytes targets = expand((Pattern){"", "R~ "}, count);
  TRANSITION(STATE("A"), .event = "e", .target = targets.data);
  throng_state parallel = STATE("P", .kind = THRONG_PARALLEL);
  while (count--) STATE(numbered("R", count), .parent = parallel);
  throng_bytes_release(&targets);
}

/* Each transition is a move of its own, beside the start, the exit and the one that does nothing.
 */
static void add_moves(int count) {
  COLUMN("x", .type = THRONG_I32);
  for (throng_state state = STATE("A"); count--;)
    TRANSITION(state, .event = "e", .actions = THRONG_ACTIONS(ASSIGN("x", numbered("", count))));
}

static throng_error error_with(void (*describe)(int), int count) {
  throng_error error;
  describe(count);
  throng_chart_destroy(throng_build(builder, &error));
  cr_expect_null(throng_builder_error(builder, 1));
  rig_reset();
  return error;
}

Test(builder_limits, are_reported_once) {
  static const struct {
    const char *words;
    int most;
    void (*describe)(int);
  } edges[] = {{"more than 65000 states", 65000, add_states},
               {"more than 250000 transitions", 250000, add_transitions},
               {"more than 65000 events", 65000, add_events},
               {"more than 60000 columns", 60000, add_columns},
               {"longer than 4096 bytes", 4096, add_long_name},
               {"the limit is 250 states", 250, nest},
               {"more than 4096 targets", 4096, add_targets},
               {"131072 different transitions and exits", 131069, add_moves}};
  for (size_t i = 0; i < COUNT_OF(edges); i++) {
    throng_error error = error_with(edges[i].describe, edges[i].most);
    cr_expect_eq(error.problem, THRONG_PROBLEM_NONE, "%s", error.text);
    expect_limit(error_with(edges[i].describe, edges[i].most + 1), edges[i].words);
  }
}

Test(builder_limits, stop_it_from_taking_more) {
  add_states(65001);
  cr_expect(throng_builder_has_given_up(builder));
  cr_expect_eq(COLUMN("x"), 0);
  cr_expect_null(throng_builder_allocate(builder, 1));
}

Test(builder_limits, a_world_takes_4094_populations_of_at_most_2_to_the_28_agents) {
  STATE("A");
  prepare(1);
  EXPECT_STATUS(throng_spawn(population, 1 << 28, NULL), THRONG_LIMIT);
  throng_population *other = NULL;
  for (int i = 1; i < 4094; i++)
    cr_assert_eq(throng_population_create(world, &(throng_population_desc){chart}, &other),
                 THRONG_OK);
  EXPECT_STATUS(throng_population_create(world, &(throng_population_desc){chart}, &other),
                THRONG_LIMIT);
}

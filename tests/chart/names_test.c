/* Names in quotes and backticks. */
#include "support/rig.h"

RIG_SUITE(names);

Test(names, quotes_keep_spaces_in_lists) {
  throng_state idle = STATE("at rest");
  throng_state both = STATE("both", .kind = THRONG_PARALLEL);
  throng_state left = STATE("left", both), right = STATE("right", both);
  STATE("l", left), STATE("it's a\\b", left);
  STATE("r", right), STATE("c\\d's", right);
  TRANSITION(idle, "other 'go on'", .target = "'it\\'s a\\\\b' c\\d's");
  start(1);
  deliver(0, "go on");
  cr_assert(is_in(0, "it's a\\b") && is_in(0, "c\\d's"));
}

Test(names, a_quoted_descriptor_matches_exactly) {
  COLUMN("trail", THRONG_U32);
  throng_state state = STATE("A");
  TRANSITION(state, "'a' 'b c'", .actions = THRONG_ACTIONS(MARK(1)));
  TRANSITION(state, "'b c'.* 'a.x'", .actions = THRONG_ACTIONS(MARK(2)));
  TRANSITION(state, "*", .actions = THRONG_ACTIONS(MARK(3)));
  start(1);
  const char *const events[] = {"a", "a.b", "a.x", "a.x.y", "b c", "b c.d"};
  for (size_t i = 0; i < COUNT_OF(events); i++) deliver(0, events[i]);
  expect_trail(0, 132312);
}

Test(names, an_exact_event_stands_for_no_other) {
  TRANSITION(STATE("A"), "'a'");
  start(1);
  cr_assert(throng_event_about(chart, event_id("a"))->handled);
  cr_assert_eq(throng_find_event(chart, "a.b"), 0);
}

static void pass(const throng_call *call) {
  for (uint32_t i = 0; i < call->count; i++) call->passes[i] = true;
}

Test(names, backticks_name_columns_and_guards) {
  COLUMN("hit `points`", .initial = "3");
  TRANSITION(STATE("A"), "go", .cond = "`random`() && `a && b`()",
             .actions = THRONG_ACTIONS(ASSIGN("hit `points`", "`hit \\`points\\`` + 1")));
  add_hook((throng_hook){"random", pass});
  add_hook((throng_hook){"a && b", pass});
  start(1);
  deliver(0, "go");
  cr_assert_eq(value(0, "hit `points`"), 4);
}

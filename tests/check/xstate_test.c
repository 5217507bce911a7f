#include "verdict.h"

CHECK_SUITE(xstate);

/* Single quotes stand for double ones. */
static Outcome check_machine(const char *json) {
  char text[1024] = "";
  for (size_t i = 0; json[i]; i++) text[i] = (char)(json[i] == '\'' ? '"' : json[i]);
  save_as_editor("m.json", text);
  return launch(ARGUMENTS("check", "m.json"), "");
}

Test(xstate, warnings_give_a_path) {
  cr_expect_str_eq(
      check_machine("{'initial': 'A', 'states': {'A': {'on': {'go': ['A', 'A']}}}}").err,
      "m.json: states.A.on.go[1]: warning: this transition is shadowed: an earlier one at "
      "states.A.on.go[0] has no guard, and is always taken first\n");
}

Test(xstate, what_the_reader_adds_is_not_blamed) {
  Outcome result =
      check_machine("{'initial': 'P', 'on': {'go': {'actions': 'a'}, 'stop': '.P'},"
                    "'states': {'P': {'type': 'parallel', 'on': {'again': 'P'}, 'states': {"
                    "'L': {'on': {'go': {'actions': 'b'}}},"
                    "'R': {'on': {'go': {'actions': 'c', 'guard': 'g'}, 'stay': 'R'}}}}}}");
  cr_expect_eq(result.exit_code, 0);
  cr_expect_str_empty(result.err, "%s", result.err);
  result = check_machine("{'initial': 'P', 'on': {'*': {'actions': 'a'}},"
                         "'states': {'P': {'type': 'parallel', 'states': {"
                         "'L': {'on': {'go': {'actions': 'b'}}},"
                         "'R': {'on': {'go': {'actions': 'c'}}}}}}}");
  cr_expect_eq(result.exit_code, 0);
  cr_expect_str_empty(result.err, "%s", result.err);
}

Test(xstate, shields_are_not_blamed_where_regions_can_restart) {
  Outcome result = check_machine(
      "{'type': 'parallel', 'on': {'*': {'actions': 'a'}}, 'states': {"
      "'L': {'on': {'go': {'actions': 'b'}}}, 'R': {'on': {'go': {'actions': 'c'}}}}}");
  cr_expect_eq(result.exit_code, 0);
  cr_expect_str_empty(result.err, "%s", result.err);
}

Test(xstate, a_shield_repeats_no_error) {
  Outcome result = check_machine("{'type': 'parallel', 'on': {'*': {}}, 'states': {"
                                 "'L': {'on': {'a*': {}}}, 'R': {}}}");
  cr_expect_str_eq(result.err, "m.json: states.L.on.a*: error: in 'a*', a * may only stand alone "
                               "or at the end after a dot\n");
}

Test(xstate, an_actor_need_not_be_answered) {
  Outcome result =
      check_machine("{'initial': 'A', 'invoke': {'src': 'f'}, 'states': {'B': {},"
                    "'A': {'invoke': {'src': 'g'}, 'always': {'guard': 'x', 'target': 'B'}}}}");
  cr_expect_eq(result.exit_code, 0);
  cr_expect_str_empty(result.err, "%s", result.err);
}

Test(xstate, a_collection_is_left_to_the_host) {
  Outcome result = check_machine(
      "{'context': {'a': {'n': 1, 'items': [1]}, 'b': {}}, 'initial': 'A', 'states': {'A': {}}}");
  cr_expect_eq(count_warnings(&result), 2, "%s", result.err);
  expect_contains(result.err, "context.a.items: warning: no column can hold an array");
  expect_contains(result.err, "the host must keep what 'b' holds");
}

Test(xstate, a_named_delay_needs_a_value) {
#define WAITING(top) "{" top "'initial': 'A', 'states': {'A': {'after': {'T': 'A'}}}}"
  expect_contains(check_machine(WAITING("")).err,
                  "states.A.after.T: warning: the delay 'T' has no value");
  cr_expect_str_empty(check_machine(WAITING("'delays': {'T': 5},")).err);
  cr_expect_str_empty(check_machine(WAITING("'context': {'T': 5},")).err);
}

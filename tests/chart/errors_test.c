#include <string.h>

#include "chart/refusals.h"

RIG_SUITE(errors);

Test(errors, a_mistyped_state_gets_the_nearest_name) {
  TRANSITION(STATE("Attack"), .event = "go", .target = "Atack", HERE);
  expect_error(THRONG_PROBLEM_UNKNOWN, "Attack");
  STATE("Patrol", .parent = STATE("Alive", .initial = "Patrl", HERE));
  expect_error(THRONG_PROBLEM_UNKNOWN, "Patrol");
  expect_bad_cond("In('Partol')", THRONG_PROBLEM_UNKNOWN, "Patrol");
}

Test(errors, the_parts_of_an_error_are_found_whatever_its_file_is_called) {
  throng_error error = {0};
  cr_assert_str_empty(throng_error_cause(&error));
  throng_set_error(&error, THRONG_PROBLEM_TYPE, (throng_location){"error: a", 3, 4}, "too odd");
  cr_assert_str_eq(error.text, "error: a:3:4: error: too odd");
  cr_assert_eq(error.file_length, strlen("error: a"));
  throng_set_error(&error, error.problem, (throng_location){0}, throng_error_cause(&error));
  cr_assert_str_eq(error.text, "error: too odd");
  cr_assert_str_eq(throng_error_cause(throng_builder_error(NULL, 0)), "out of memory");
}

Test(errors, a_mistyped_column_gets_the_nearest_name) {
  expect_bad_cond("helth > 0", THRONG_PROBLEM_UNKNOWN, "health");
  expect_bad_action((throng_action){THRONG_ASSIGN, .column = "helth", .expr = "1", HERE},
                    THRONG_PROBLEM_UNKNOWN, "health");
}

Test(errors, a_mistyped_function_gets_the_nearest_name) {
  expect_bad_cond("Math.flor(health) > 0", THRONG_PROBLEM_UNKNOWN, "floor");
}

Test(errors, a_name_is_declared_once) {
  STATE("Idle");
  STATE("Idle", HERE);
  expect_error(THRONG_PROBLEM_DUPLICATE, "Idle");
  STATE("Idle");
  COLUMN("hp");
  COLUMN("hp", HERE);
  expect_error(THRONG_PROBLEM_DUPLICATE, "hp");
  STATE("Idle");
  EVENT("hit");
  EVENT("hit", HERE);
  expect_error(THRONG_PROBLEM_DUPLICATE, "hit");
  STATE("Idle");
  EVENT("hit", .fields = THRONG_FIELDS(FIELD("amount", THRONG_F32), {"amount", HERE}));
  expect_error(THRONG_PROBLEM_DUPLICATE, "amount");
}

Test(errors, a_malformed_expression_is_refused) {
  static const char *const texts[] = {"health >", "(health", "1 2", "'open", "health ? 1", "* 2"};
  for (size_t i = 0; i < COUNT_OF(texts); i++) expect_bad_cond(texts[i], THRONG_PROBLEM_SYNTAX, "");
}

Test(errors, what_needs_a_script_engine_is_refused) {
  expect_bad_cond("[1, 2]", THRONG_PROBLEM_UNSUPPORTED, "");
  expect_bad_cond("{a: 1}", THRONG_PROBLEM_UNSUPPORTED, "");
}

Test(errors, an_expression_that_nests_without_end_is_refused) {
  enum { DEPTH = 100000 };
  static char text[2 * DEPTH + 2];
  memset(text, '(', DEPTH);
  text[DEPTH] = '1';
  memset(text + DEPTH + 1, ')', DEPTH);
  expect_bad_cond(text, THRONG_PROBLEM_LIMIT, "");
}

Test(errors, symbols_and_numbers_do_not_mix) {
  expect_bad_cond("mood * 2 > 1", THRONG_PROBLEM_TYPE, "symbol");
  expect_bad_action((throng_action){THRONG_ASSIGN, .column = "health", .expr = "mood", HERE},
                    THRONG_PROBLEM_TYPE, "symbol");
  expect_bad_action((throng_action){THRONG_SEND, .event = "hit", .to_expr = "health", HERE},
                    THRONG_PROBLEM_TYPE, "agent");
}

Test(errors, a_malformed_duration_is_quoted) {
  TRANSITION(STATE("Idle"), .after = "3 minutes", HERE);
  expect_error(THRONG_PROBLEM_SYNTAX, "3 minutes");
  expect_bad_action((throng_action){THRONG_SEND, .event = "hit", .delay = "soon", HERE},
                    THRONG_PROBLEM_SYNTAX, "soon");
}

Test(errors, an_action_needs_its_parts) {
  static const throng_action_kind kinds[] = {0,           THRONG_ASSIGN, THRONG_RAISE,
                                             THRONG_SEND, THRONG_CANCEL, THRONG_IF};
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    expect_bad_action((throng_action){kinds[i], HERE}, THRONG_PROBLEM_STRUCTURE, "");
}

Test(errors, a_transition_has_one_delay) {
  TRANSITION(STATE("Idle"), .after = "1s", .after_expr = "1", HERE);
  expect_error(THRONG_PROBLEM_STRUCTURE, "delay");
}

Test(errors, a_chart_needs_a_state) {
  throng_describe_chart(builder, &(throng_chart_desc){HERE});
  expect_error(THRONG_PROBLEM_STRUCTURE, "state");
}

Test(errors, a_state_must_suit_its_parent) {
  STATE("End", .parent = STATE("Both", .kind = THRONG_PARALLEL), .kind = THRONG_FINAL, HERE);
  expect_error(THRONG_PROBLEM_STRUCTURE, "parallel");
  STATE("Inner", .parent = STATE("End", .kind = THRONG_FINAL), HERE);
  expect_error(THRONG_PROBLEM_STRUCTURE, "Inner");
}

Test(errors, an_initial_state_lies_inside_its_parent) {
  STATE("Walk", .parent = STATE("Alive", .initial = "Dead", HERE));
  STATE("Dead");
  expect_error(THRONG_PROBLEM_STRUCTURE, "Dead");
}

Test(errors, several_targets_lie_in_different_regions) {
  TRANSITION(STATE("Idle"), .event = "go", .target = "Walk Run", HERE);
  STATE("Walk");
  STATE("Run");
  expect_error(THRONG_PROBLEM_STRUCTURE, "Run");
}

Test(errors, a_final_state_has_no_transitions) {
  TRANSITION(STATE("End", .kind = THRONG_FINAL), .event = "go", HERE);
  expect_error(THRONG_PROBLEM_STRUCTURE, "End");
}

Test(errors, an_initial_value_reads_only_earlier_columns) {
  STATE("Idle");
  COLUMN("first", .initial = "second", HERE);
  COLUMN("second", .initial = "1");
  expect_error(THRONG_PROBLEM_UNKNOWN, "second");
}

Test(errors, an_id_from_nowhere_is_refused) {
  STATE("Idle", .parent = 9, HERE);
  cr_expect_null(throng_build(builder, NULL));
  rig_reset();
  STATE("Idle");
  TRANSITION(9, .event = "go", HERE);
  cr_expect_null(throng_build(builder, NULL));
}

Test(errors, a_reader_can_add_its_own) {
  STATE("Idle");
  throng_add_error(builder, THRONG_PROBLEM_FILE, (throng_location){"unit.scxml", 12, 7}, "torn");
  expect_error(THRONG_PROBLEM_FILE, "torn");
}

Test(errors, all_are_kept_in_order) {
  throng_state idle = STATE("Idle");
  TRANSITION(idle, .event = "a", .target = "Nowhere", .where.line = 1);
  TRANSITION(idle, .event = "b", .target = "Elsewhere", .where.line = 2);
  cr_assert_null(throng_build(builder, NULL));
  cr_expect_eq(throng_builder_error(builder, 0)->line, 1);
  cr_expect_eq(throng_builder_error(builder, 1)->line, 2);
  cr_expect_null(throng_builder_error(builder, 2));
}

Test(errors, a_builder_can_be_mended_and_built_again) {
  TRANSITION(STATE("Idle"), .event = "go", .target = "Walk");
  cr_assert_null(throng_build(builder, NULL));
  STATE("Walk");
  start(1);
  deliver(0, "go");
  cr_expect(is_in(0, "Walk"));
}

Test(errors, a_null_builder_reports_no_memory) {
  throng_error error = {0};
  cr_expect_eq(throng_add_state(NULL, &(throng_state_desc){.name = "Idle"}), 0);
  throng_add_transition(NULL, &(throng_transition_desc){.event = "go"});
  cr_expect_null(throng_build(NULL, &error));
  cr_expect_eq(error.problem, THRONG_PROBLEM_MEMORY);
}

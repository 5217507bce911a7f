/* The command line, and `throng check`. */
#include "launch.h"

#include <stdlib.h>
#include <throng/base.h>

static void expect_output(const char *const *arguments, const char *part) {
  Outcome result = launch(arguments, "");
  cr_expect_eq(result.exit_code, 0);
  expect_contains(result.out, part);
  cr_expect_str_empty(result.err);
}

static void expect_error(const char *const *arguments, int exit_code, const char *part) {
  Outcome result = launch(arguments, "");
  cr_expect_eq(result.exit_code, exit_code, "%s", result.err);
  expect_contains(result.err, part);
  cr_expect_str_empty(result.out);
}

Test(arguments, helps_at_each_level) {
  expect_output(ARGUMENTS("--version"), "throng " THRONG_VERSION "\n");
  expect_output(ARGUMENTS("--help"), "  check ");
  expect_output(ARGUMENTS("check", "-h"), "usage: throng check CHART");
  expect_output(ARGUMENTS("run", "--help"), "--agents N");
  expect_output(ARGUMENTS("run", "--help"), "trace AGENTS [off]");
  expect_output(ARGUMENTS("bench", "--help"), "--send takes 'RATE EVENT");
}

Test(arguments, explains_a_wrong_command_line) {
  expect_error(ARGUMENTS(NULL), 2, "see 'throng --help'");
  expect_error(ARGUMENTS("chek", "a"), 2, "did you mean 'check'?");
  expect_error(ARGUMENTS("run"), 2, "takes one chart file");
  expect_error(ARGUMENTS("check", "a", "b"), 2, "takes one chart file");
  expect_error(ARGUMENTS("run", "a", "--agnets", "2"), 2, "did you mean '--agents'?");
  expect_error(ARGUMENTS("run", "a", "-x"), 2, "unknown option '-x'");
  expect_error(ARGUMENTS("run", "a", "--agents"), 2, "--agents needs a value");
  expect_error(ARGUMENTS("run", "a", "--json=yes"), 2, "--json takes no value");
  expect_error(ARGUMENTS("run", "a", "--agents", "0"), 2, "not '0'");
  expect_error(ARGUMENTS("run", "a", "--agents", "1,000"), 2, "not '1,000'");
  expect_error(ARGUMENTS("run", "a", "--agents", "4294967297"), 2, "not '4294967297'");
  expect_error(ARGUMENTS("run", "a", "--seed", "-1"), 2, "not '-1'");
  expect_error(ARGUMENTS("run", "a", "--seed", "18446744073709551616"), 2, "--seed takes");
  expect_error(ARGUMENTS("run", "a", "--isa", "scaler"), 2, "did you mean 'scalar'?");
}

Test(arguments, refuses_an_instruction_set_that_the_machine_lacks) {
#ifdef __aarch64__
  const char *foreign = "avx2";
#else
  const char *foreign = "neon";
#endif
  expect_error(ARGUMENTS("run", "charts/door.scxml", "--isa", foreign), 1, "cannot run");
}

Test(arguments, names_a_wrong_cap_in_the_environment) {
  setenv("THRONG_ISA", "avx3", 1);
  expect_error(ARGUMENTS("run", "charts/door.scxml"), 1, "'avx3' in THRONG_ISA");
}

Test(check, summarises_a_good_chart) {
  Outcome result = launch(ARGUMENTS("check", "charts/door.scxml"), "");
  cr_expect_eq(result.exit_code, 0);
  expect_contains(result.out, "charts/door.scxml: ok: 5 states, 5 transitions, ");
  expect_contains(result.out, " bytes per agent\n");
  expect_contains(result.err, "charts/door.scxml:8:5: warning: 'Before' is unreachable");
}

Test(check, reports_every_error_with_its_place) {
  const char *const *arguments = ARGUMENTS("check", "charts/broken.scxml");
  expect_error(arguments, 1, "charts/broken.scxml:3:3: error: <state> takes no attribute 'intial'");
  expect_error(arguments, 1, "charts/broken.scxml:4:5: error: ");
}

Test(check, reports_a_missing_file_once) {
  Outcome result = launch(ARGUMENTS("check", "absent.scxml"), "");
  cr_expect_eq(result.exit_code, 1);
  cr_expect_str_eq(result.err,
                   "absent.scxml: error: cannot read the file: No such file or directory\n");
}

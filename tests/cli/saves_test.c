/* `save`, `load`, `hash`, `reload` and `--threads`. */
#include "launch.h"

#include <stdio.h>

TestSuite(saves, .init = enter_scratch_folder, .fini = remove_scratch_folder);

#define SENTRIES ARGUMENTS("run", "charts/sentry.scxml", "--agents", "3")

Test(saves, another_process_takes_over_whichever_features_it_uses) {
  Outcome saved = launch(SENTRIES, "send all noise\nstep 1s\npause 0\ndisable 1 Left.Hot\n"
                                   "request 2 Idle\nsend all fire in Alert\nsave \"my game\"\n"
                                   "step 0s\nshow all\nhash\n");
  expect_contains(saved.out, "agent 1: Left.Ready, Right.Hot");
  const char *rest = "load \"my game\"\nstep 0s\nshow all\nhash\n";
  expect_played(launch(ARGUMENTS("run", "charts/sentry.scxml"), rest), saved.out, "");
  expect_played(launch_piped(SENTRIES, rest), saved.out, "");
}

Test(saves, the_hash_does_not_depend_on_features_or_on_a_pipe) {
#define HASHES \
  "hash\nsend 0-1 noise\nhash\nstep 1s\nsend all fire\nsend 2 push by=1,2 times=2 from 0\nhash\n" \
  "step 500ms\ndespawn 0\nhash\n"
  Outcome plain = launch(SENTRIES, HASHES);
  cr_expect(strlen(plain.out) == 4 * sizeof "0123456789abcdef" &&
            strncmp(plain.out, plain.out + 17, 16) != 0);
  expect_played(launch_piped(SENTRIES, HASHES), plain.out, plain.err);
  const char *scripts[] = {HASHES "pause 1\n", HASHES "request 1 Idle\n", HASHES "disable 1 Idle\n",
                           HASHES "send 1 fire in Left\n"};
  for (size_t i = 0; i < 4; i++) expect_played(launch(SENTRIES, scripts[i]), plain.out, plain.err);
}

Test(saves, the_hash_is_a_string_in_json) {
  char wanted[64];
  snprintf(wanted, sizeof wanted, "{\"hash\":\"%.16s\"}\n", play_doors("hash\n").out);
  expect_played(play_doors_as_json("hash\n"), wanted, "");
}

Test(saves, threads_change_no_result) {
  const char *script = "send 0-29999 open\nsend all hit amount=3\nstep 1s\nhash\nstep 1s\nhash\n";
  Outcome one = launch(ARGUMENTS("run", "charts/door.scxml", "--agents=50000"), script);
  expect_played(
      launch(ARGUMENTS("run", "charts/door.scxml", "--agents=50000", "--threads=3"), script),
      one.out, "");
}

static void expect_failure(const char *script, const char *message) {
  Outcome result = play_doors(script);
  cr_expect_eq(result.exit_code, 1);
  expect_contains(result.err, message);
}

Test(saves, a_bad_file_is_named_with_the_cause) {
  expect_failure("load none\n", "stdin:1: error: none: cannot read the file: No such file");
  expect_failure("load \"error: x\"\n", "stdin:1: error: error: x: cannot read the file: No such");
  expect_failure("save no/where\n", "stdin:1: error: no/where: cannot write the file: No such");
  expect_failure("load charts/door.scxml\n", "stdin:1: error: charts/door.scxml: ");
  expect_played(launch(SENTRIES, "save sentries\n"), "", "");
  expect_failure("load sentries\n", "no state in common");
}

Test(saves, a_reload_reports_what_moved) {
  expect_played(
      launch(ARGUMENTS("run", "saves/removed-state.scxml"),
             "send 0 fight\nsend 0 fire\nstep 0s\nreload saves/removed-state.edited.scxml\n"),
      "",
      "reloaded saves/removed-state.edited.scxml: 1 agent; states gone: Fire; new states: "
      "Cover; columns gone: rage; new columns: ammo; agents moved: 1\n");
}

Test(saves, a_broken_edit_leaves_the_old_chart_running) {
  Outcome result =
      play_doors("send 0 open\nreload charts/broken.scxml\nreload none\nstep 0s\nshow 0\nreload\n");
  cr_expect_eq(result.exit_code, 0);
  cr_expect_str_eq(result.out, "agent 0: Open | hp=100\n");
  expect_contains(result.err, "charts/broken.scxml:3:3: error: ");
  expect_contains(result.err, "stdin:3: warning: none was not reloaded");
  expect_contains(result.err, "reloaded charts/door.scxml: 3 agents\n");
}

Test(saves, guards_and_tracing_survive_a_reload) {
  save_as_editor("edited.scxml",
                 "<scxml><state id='Idle'><transition cond='canHear()' target='Idle'/>"
                 "<transition cond='canSee()' target='Flee'/></state><state id='Flee'/></scxml>");
  Outcome result = launch(
      SENTRIES, "step 0s\nguard 1-2 canSee\ntrace 0-1\nreload edited.scxml\nstep 0s\nshow 2\n");
  cr_expect_str_eq(result.out, "[0s] agent 1: Idle -> Flee\nagent 2: Flee\n");
}

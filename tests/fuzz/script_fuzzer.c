/* An input is a script for `throng run`. */
#include "checks.h"
#include "cli/commands.h"
#include "cli/run.h"
#include "scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The linker sends the command's call here, to put its world on the budget. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
throng_status __real_throng_world_create(const throng_world_desc *desc, throng_world **world);
throng_status __wrap_throng_world_create(const throng_world_desc *desc, throng_world **world) {
  throng_world_desc capped = with_limits(*desc);
  capped.backlog_limit = 50;
  return __real_throng_world_create(&capped, world);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void complete(const Session *session, const char *line) {
  char *copy = strdup(line);
  Words typed = {0};
  if (!split_words(copy, &typed)) (void)hint_for(names_after(session, typed), "");
  free(typed.items);
  free(copy);
}

/* As the prompt does: it offers completions, and carries on after an error. */
static void type_lines(const Options *options, char *text) {
  Session session;
  REQUIRE(open_session(&session, options, log_action), options->chart);
  session.features = SCRIPT_FEATURES;
  REQUIRE(start_world(&session, options, (throng_profiler){0}), options->chart);
  for (char *line = strtok(text, "\n"); line && !session.quit; line = strtok(NULL, "\n")) {
    complete(&session, line);
    (void)play_line(&session, line);
  }
  check_agents(session.world);
  close_session(&session);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  /* With no slash, every file that it names is in the scratch folder. */
  if (memchr(data, '/', size)) return 0;
  Choices choices = choices_for(data, size);
  Options options = {one_in(&choices, 2) ? "unit.scxml" : "edited.scxml", .agents = 4,
                     .json = one_in(&choices, 2)};
  open_budget(1 << 20);
  enter_scratch();
  refill_scratch();
  if (one_in(&choices, 4)) {
    write_scratch_file("script", data, size);
    REQUIRE(freopen("script", "rb", stdin), NULL);
    (void)run_chart(&options);
  } else {
    char *text = strndup((const char *)data, size);
    type_lines(&options, text);
    free(text);
  }
  leave_scratch();
  close_budget();
  return 0;
}

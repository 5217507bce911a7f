#include "run.h"

#include "commands.h"
#include "inspection.h"
#include "prompt.h"
#include "waiting.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Plays what getline read. That is several lines if they end with a carriage return alone. */
static bool play_lines(Session *session, char *text) {
  while (*text && !session->quit) {
    char *end = text + strcspn(text, "\r\n");
    char *next = end + (*end == '\r');
    next += *next == '\n';
    *end = '\0';
    session->line++;
    if (!play_line(session, text)) return false;
    text = next;
  }
  return true;
}

/* Null bytes are the mark of UTF-16, and would hide the rest of their line. */
static bool check_text(Session *session, const char *text, size_t length) {
  if (strlen(text) == length) return true;
  session->line++;
  return fail(session, NOT_UTF8);
}

static bool play_script(Session *session, bool waits) {
  char *text = NULL;
  size_t capacity = 0;
  bool played = true;
  while (played && !session->quit && !ferror(stdout)) {
    while (waits && wait_for_edit_or_input(session)) reload_edited_chart(session);
    ssize_t length = getline(&text, &capacity, stdin);
    if (length < 0) {
      played = feof(stdin) || fail(NULL, "cannot read the script: %s", strerror(errno));
      break;
    }
    played = check_text(session, text, (size_t)length) && play_lines(session, text);
  }
  free(text);
  return played;
}

/* All that a command may need, except that disabling, which takes a bit for each state and agent,
   is left out where that would come to over 64 MiB. */
static uint32_t affordable_features(const throng_chart *chart, uint32_t agents) {
  uint64_t bytes = (uint64_t)throng_chart_about(chart)->states * agents / 8;
  return bytes <= 64 << 20 ? SCRIPT_FEATURES : SCRIPT_FEATURES & ~THRONG_WITH_DISABLE;
}

/* Features cost memory and time, so a script in a file is read ahead for those that it needs. A
   pipe cannot be: its writer may be waiting for an answer. */
static uint32_t features_for_script(const throng_chart *chart, uint32_t agents) {
  struct stat input;
  fpos_t start;
  if (fstat(STDIN_FILENO, &input) != 0 || !S_ISREG(input.st_mode) || fgetpos(stdin, &start) != 0)
    return affordable_features(chart, agents);
  uint32_t features = 0;
  char *text = NULL;
  for (size_t capacity = 0; getline(&text, &capacity, stdin) >= 0;)
    for (char *line = strtok(text, "\r\n"); line; line = strtok(NULL, "\r\n"))
      features |= features_for_line(line);
  free(text);
  fsetpos(stdin, &start);
  return features;
}

static bool play(Session *session, const Options *options) {
  bool waits = options->watch || options->inspect;
  /* Waiting for input must not overlook some that is buffered. */
  if (waits) (void)setvbuf(stdin, NULL, _IONBF, 0);
  session->watches = options->watch;
  session->prompts = isatty(STDIN_FILENO);
  session->features = features_for_script(session->chart, options->agents);
  if (!start_world(session, options, (throng_profiler){0})) return false;
  if (options->inspect && !open_inspector(session)) return false;
  if (session->prompts) return play_prompt(session), true;
  if (!play_script(session, waits)) return false;
  if (options->inspect && !session->quit) run_until_interrupted(session);
  return true;
}

int run_chart(const Options *options) {
  Session session;
  bool played = open_session(&session, options, log_action) && play(&session, options);
  close_inspector(&session);
  close_session(&session);
  return played ? EXIT_SUCCESS : EXIT_FAILURE;
}

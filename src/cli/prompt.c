#include "prompt.h"

#include "commands.h"
#include "print.h"
#include "waiting.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/* The line editor's callbacks carry no context. */
static Session *prompted;
static struct {
  NameList candidates;
  size_t next;
} completion;

static char *next_match(const char *prefix, int matches_so_far) {
  if (matches_so_far == 0) completion.next = 0;
  NameList names = completion.candidates;
  for (const char *name; (name = names.at(names.owner, completion.next++));)
    if (*name && strncmp(name, prefix, strlen(prefix)) == 0) return strdup(name);
  return NULL;
}

static char **complete(const char *prefix, int start, int end) {
  (void)end;
  char *before = strndup(rl_line_buffer, (size_t)start);
  Words typed = {0};
  char **matches = NULL;
  if (before && !split_words(before, &typed)) {
    completion.candidates = names_after(prompted, typed);
    rl_completion_append_character = completion.candidates.assignable ? '=' : ' ';
    matches = rl_completion_matches(prefix, next_match);
  }
  rl_attempted_completion_over = !completion.candidates.files;
  free(typed.items);
  free(before);
  return matches;
}

/* The line editor wants whole characters. Like its own reader, this skips bytes that are none. */
static int read_key(void) {
  mbstate_t state = {0};
  for (char byte; read(STDIN_FILENO, &byte, 1) == 1;) {
    wchar_t key = 0;
    size_t length = mbrtowc(&key, &byte, 1, &state);
    if (length <= 1) return (int)key;
    if (length == (size_t)-1) state = (mbstate_t){0};
  }
  return EOF;
}

static int wait_for_key(FILE *input) {
  (void)input;
  while (wait_for_edit_or_input(prompted)) {
    fputc('\n', stderr);
    reload_edited_chart(prompted);
    rl_forced_update_display();
    fflush(stderr);
  }
  return read_key();
}

static void greet(const Session *session) {
  uint32_t agents = throng_slot_count(session->population);
  fprintf(stderr,
          "%u agent%s on %s. 'step 0s' starts them, 'help' lists commands, Tab completes.\n",
          agents, plural(agents), throng_isa_name(throng_world_isa(session->world)));
  fflush(stderr);
}

void play_prompt(Session *session) {
  static char word_breaks[] = " \t";
  setlocale(LC_CTYPE, ""); /* for typing accents; numbers keep the C locale */
  prompted = session;
  rl_readline_name = "throng";
  rl_outstream = stderr; /* so that standard output can be redirected */
  rl_basic_word_break_characters = rl_completer_word_break_characters = word_breaks;
  rl_attempted_completion_function = complete;
  if (session->watches || session->inspector) rl_getc_function = wait_for_key;

  greet(session);
  for (char *line; !session->quit && (line = readline("throng> ")); free(line)) {
    if (*line) add_history(line);
    play_line(session, line);
  }
  if (!session->quit) fputc('\n', stderr);
}

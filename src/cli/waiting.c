#include "waiting.h"

#include "commands.h"
#include "inspection.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define FRAME (16 * THRONG_MILLISECOND)
#define LOOK_INTERVAL (100 * THRONG_MILLISECOND)

static volatile sig_atomic_t interrupted;

static throng_time wall_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * THRONG_SECOND + now.tv_nsec / 1000;
}

static bool has_input(throng_time patience) {
  return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, (int)(patience / THRONG_MILLISECOND)) != 0;
}

static bool was_edited(Session *session, bool at_once) {
  if (!session->watches || (!at_once && wall_time() < session->next_look)) return false;
  session->next_look = wall_time() + LOOK_INTERVAL;
  return take_edit(&session->watch, at_once);
}

static void pass_frame(Session *session, bool may_step) {
  throng_time end = wall_time() + FRAME;
  if (may_step && poll_inspector(session, 0)) {
    step_world(session, FRAME);
    fflush(NULL);
  }
  serve_inspector(session, end - wall_time());
}

/* A script in a pipe decides alone when time passes. At the prompt, the page may too. */
bool wait_for_edit_or_input(Session *session) {
  for (;;) {
    bool input = has_input(session->inspector ? 0 : LOOK_INTERVAL);
    if (was_edited(session, input)) return true;
    if (input) return false;
    if (session->inspector) pass_frame(session, session->prompts);
  }
}

void wait_for_permission(Session *session) {
  while (!session->prompts && !poll_inspector(session, LOOK_INTERVAL))
    if (was_edited(session, false)) reload_edited_chart(session);
}

static void note_interrupt(int signal) { interrupted = signal; }

void run_until_interrupted(Session *session) {
  (void)signal(SIGINT, note_interrupt);
  (void)signal(SIGTERM, note_interrupt);
  session->line = 0;
  while (!interrupted && !ferror(stdout)) {
    if (was_edited(session, false)) reload_edited_chart(session);
    pass_frame(session, true);
  }
}

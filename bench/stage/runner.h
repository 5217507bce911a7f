/* Running a simulation, with or without a window. */
#ifndef STAGE_RUNNER_H
#define STAGE_RUNNER_H

#include "stage/simulation.h"
#include "stage/view.h"

#include <throng/inspect.h>

typedef struct {
  Settings settings;
  bool headless, inspect;
  uint32_t ticks; /* 0 runs to the end */
  const char *png;
} Options;

typedef struct {
  Options options;
  Stage stage;
  Sim *sim;
  throng_inspector *inspector; /* null without --inspect */
  uint32_t ticks;
  double seconds;                              /* spent in them */
  double recent_seconds, recent_chart_seconds; /* of one tick, smoothed */
} Run;

/* options.c. It ends the program after --help or a mistake. */
Options parse_options(int count, char **arguments);

/* runner.c */
bool run_is_over(const Run *run);
void run_tick(Run *run);
void run_headless(Run *run);
void describe_times(const Run *run, View *view);
void save_picture(const Run *run);

/* inspector.c. Without --inspect these do nothing, and every tick is allowed. */
void open_inspector(Run *run);
void close_inspector(Run *run);
bool inspector_allows_tick(Run *run);
void pause_inspector(Run *run, bool paused);
void serve_inspector(Run *run); /* in a frame that wants no tick */
void show_errors_in_inspector(Run *run);

/* window.c: sixty ticks a second, for a window, an inspector or both. False if there is neither. */
bool run_live(Run *run);

#endif

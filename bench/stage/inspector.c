/* --inspect, in builds with the inspector and without. */
#include "stage/runner.h"

#include <stdio.h>

#ifdef HAS_INSPECTOR

void open_inspector(Run *run) {
  if (!run->options.inspect) return;
  throng_error error;
  throng_inspector_desc desc = {.error = &error};
  if (throng_inspector_open(run->stage.world, &desc, &run->inspector)) fail(error.text);
  (void)fprintf(stderr, "inspector: %s\n", throng_inspector_address(run->inspector));
}

void close_inspector(Run *run) { throng_inspector_close(run->inspector); }

bool inspector_allows_tick(Run *run) { return throng_inspector_poll(run->inspector, 0); }

void pause_inspector(Run *run, bool paused) { throng_inspector_pause(run->inspector, paused); }

void serve_inspector(Run *run) { throng_inspector_serve(run->inspector, 0); }

void show_errors_in_inspector(Run *run) {
  throng_inspector_show_errors(run->inspector, run->stage.edit);
}

#else

void open_inspector(Run *run) {
  if (run->options.inspect)
    fail("--inspect is not in this build, since civetweb or Graphviz was missing");
}

void close_inspector(Run *run) { (void)run; }

bool inspector_allows_tick(Run *run) { return !run->inspector; }

void pause_inspector(Run *run, bool paused) { (void)run, (void)paused; }

void serve_inspector(Run *run) { (void)run; }

void show_errors_in_inspector(Run *run) { (void)run; }

#endif

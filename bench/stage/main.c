#include "stage/runner.h"

#include <inttypes.h>
#include <stdio.h>

static void print_times(const Run *run) {
  double per_tick = run->ticks ? 1e3 / run->ticks : 0, charts = run->stage.chart_seconds;
  printf("%u ticks on %u thread%s: %.2f ms a tick, %.2f in the charts and %.2f in the rest\n",
         run->ticks, run->options.settings.threads, run->options.settings.threads > 1 ? "s" : "",
         run->seconds * per_tick, charts * per_tick, (run->seconds - charts) * per_tick);
}

int main(int count, char **arguments) {
  static Run run;
  run.options = parse_options(count, arguments);
  stage_open(&run.stage, run.options.settings);
  run.sim = sim_create(&run.stage);
  run.stage.chart_seconds = 0;
  open_inspector(&run);
  if (!run_live(&run)) run_headless(&run);
  close_inspector(&run);
  sim_report(run.sim);
  if (run.options.png) save_picture(&run);
  print_times(&run);
  uint64_t hash = 0;
  check(throng_hash(run.stage.world, &hash));
  printf("hash %016" PRIx64 "\n", hash);
  sim_destroy(run.sim);
  stage_close(&run.stage);
  return 0;
}

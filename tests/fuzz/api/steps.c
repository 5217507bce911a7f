#include "host.h"

static void dispatch_in_job(Host *host, Caller *caller, uint32_t job) {
  throng_population *population = throng_job_about(host->ground.world, job).population;
  throng_message message = some_message(caller, population);
  (void)throng_job_dispatch(host->ground.world, job, some_agent(caller, population), &message);
}

static int64_t step_by_jobs(Host *host, Caller *caller, throng_time dt) {
  throng_world *world = host->ground.world;
  int64_t jobs = throng_begin_step(world, dt);
  if (jobs < 0) return jobs;
  while (!one_in(caller->choices, 3)) {
    uint32_t job = choose_below(caller->choices, (uint32_t)jobs + 1);
    switch (choose_below(caller->choices, 3)) {
    case 0: (void)throng_run_jobs(world, job, (uint32_t)some_count(caller)); break;
    case 1: dispatch_in_job(host, caller, job); break;
    default: call_at_the_wrong_time(host, caller);
    }
  }
  return throng_end_step(world);
}

int64_t step(Host *host, Caller *caller) {
  throng_world *world = host->ground.world;
  REQUIRE(throng_end_step(world) < 0 && throng_run_jobs(world, 0, 1) < 0, "no step is open");
  throng_time dt = some_time(caller);
  int64_t status =
      one_in(caller->choices, 4) ? step_by_jobs(host, caller, dt) : throng_step(world, dt);
  (void)read_outputs(world);
  return status;
}

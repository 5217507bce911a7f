/* The host's scheduler, and the world's own pool. */
#include "support/rig.h"

#include <glob.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { AGENTS = 5 * BLOCK, THREADS = 3 };

static void set_up(void) {
  rig_set_up();
  describe_switch();
}

TestSuite(threads, .init = set_up, .fini = rig_tear_down, .timeout = 60);

static size_t thread_count(void) {
  glob_t found;
  if (glob("/proc/self/task/*", 0, NULL, &found)) cr_skip_test("threads cannot be counted here");
  size_t count = found.gl_pathc;
  globfree(&found);
  return count;
}

static void flip_all(void) {
  tell_all("flip");
  run_for(0);
  cr_expect_eq(throng_count(all_in("On")), throng_count(everyone()));
}

Test(threads, none_is_started_by_default) {
  size_t before = thread_count();
  prepare(AGENTS);
  flip_all();
  cr_expect_eq(thread_count(), before);
}

Test(threads, the_pool_starts_when_a_step_first_needs_it_and_ends_with_the_world) {
  size_t before = thread_count();
  world_desc.threads = THREADS;
  start(BLOCK);
  EXPECT_OK(throng_reserve(population, &(throng_capacity){AGENTS, AGENTS}));
  EXPECT_OK(throng_spawn(population, AGENTS - BLOCK, NULL));
  cr_assert_gt(throng_begin_step(world, 0), 1);
  EXPECT_OK(throng_end_step(world));
  cr_expect_eq(thread_count(), before);
  flip_all();
  cr_expect_eq(thread_count(), before + THREADS - 1);
  rig_tear_down();
  while (thread_count() > before) sched_yield(); /* a joined thread stays listed for a moment */
}

static atomic_uint arrivals;

static void wait_for_the_others(const throng_call *call) {
  (void)call;
  for (arrivals++; arrivals < THREADS;) sched_yield();
}

Test(threads, the_pool_runs_jobs_side_by_side) {
  world_desc.threads = THREADS;
  HOOK(THRONG_ON_UPDATE, .callback = wait_for_the_others);
  start((size_t)THREADS * BLOCK);
  cr_expect_geq(arrivals, THREADS);
}

/* A scheduler that runs nothing until it must, and then backwards. */
typedef struct {
  throng_task task;
  void *argument;
  uint32_t count, rounds;
} Backlog;

static void *enqueue(void *context, throng_task task, void *argument, uint32_t count) {
  Backlog *backlog = context;
  cr_expect_eq(count, THREADS);
  *backlog = (Backlog){task, argument, count, backlog->rounds + 1};
  return &backlog->count;
}

static void finish(void *context, void *handle) {
  Backlog *backlog = context;
  cr_expect_eq(handle, &backlog->count);
  while (backlog->count) backlog->task(backlog->argument, --backlog->count);
}

Test(threads, a_scheduler_takes_the_place_of_the_pool) {
  size_t before = thread_count();
  Backlog backlog = {0};
  world_desc = (throng_world_desc){.threads = THREADS, .scheduler = {enqueue, finish, &backlog}};
  start(1);
  cr_expect_eq(backlog.rounds, 0, "one job is not worth a task");
  EXPECT_OK(throng_spawn(population, AGENTS, NULL));
  flip_all();
  cr_expect_eq(backlog.rounds, 1);
  cr_expect_eq(thread_count(), before);
}

Test(threads, bad_descriptions_are_refused) {
  const throng_world_desc descs[] = {{.threads = THRONG_MAX_THREADS + 1},
                                     {.scheduler.enqueue = enqueue},
                                     {.scheduler.finish = finish}};
  for (size_t i = 0; i < COUNT_OF(descs); i++)
    EXPECT_STATUS(throng_world_create(&descs[i], &world), THRONG_BAD_ARGUMENT);
}

Test(threads, there_may_be_far_more_than_jobs) {
  world_desc.threads = THRONG_MAX_THREADS;
  prepare(BLOCK + 1);
  flip_all();
}

static atomic_uint small_stacks;

static void measure_stack(const throng_call *call) {
  pthread_attr_t attributes;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_destroy(&attributes);
  small_stacks += size < 1 << 20;
  wait_for_the_others(call);
}

Test(threads, the_pool_has_room_for_deep_charts_where_stacks_are_small) {
  pthread_attr_t usual;
  pthread_attr_init(&usual);
  pthread_attr_setstacksize(&usual, 256 << 10);
  cr_assert_eq(pthread_setattr_default_np(&usual), 0);
  pthread_attr_destroy(&usual);
  world_desc.threads = THREADS;
  HOOK(THRONG_ON_UPDATE, .callback = measure_stack);
  start((size_t)THREADS * BLOCK);
  cr_expect_geq(arrivals, THREADS);
  cr_expect_eq(small_stacks, 0);
}

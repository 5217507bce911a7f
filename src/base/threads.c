/* Each thread has one index, so that it keeps working on the same memory. The caller takes over the
   index of a thread that is slow to wake, and so never waits for one that has not begun. */
#include "base/threads.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/system_threads.h"

#include <stdatomic.h>

/* Long enough to bridge the gap between routing and stepping, and short against a frame. */
enum { SPINS = 4000 };

typedef struct {
  _Alignas(CACHE_LINE) atomic_uint claimed; /* the last round in which its index was */
  ThreadPool *pool;
  Thread thread;
  bool started;
} Worker;

struct ThreadPool {
  const throng_allocator *allocator;
  uint32_t size;
  bool started;
  Monitor rounds;
  throng_task task;
  void *argument;
  atomic_bool closing;
  _Alignas(CACHE_LINE) atomic_uint round;
  _Alignas(CACHE_LINE) atomic_uint unfinished;
  Worker workers[];
};

static void work_if_first(Worker *worker, unsigned round) {
  ThreadPool *pool = worker->pool;
  unsigned before = round - 1;
  if (!atomic_compare_exchange_strong(&worker->claimed, &before, round)) return;
  pool->task(pool->argument, (uint32_t)(worker - pool->workers));
  atomic_fetch_sub(&pool->unfinished, 1);
}

static unsigned await_round(ThreadPool *pool, unsigned last) {
  for (unsigned spin = 0; spin < SPINS && atomic_load(&pool->round) == last; spin++) SPIN_PAUSE();
  if (atomic_load(&pool->round) == last) {
    lock_monitor(&pool->rounds);
    while (atomic_load(&pool->round) == last) wait_in(&pool->rounds);
    unlock_monitor(&pool->rounds);
  }
  return atomic_load(&pool->round);
}

static ThreadResult THREAD_CALL serve(void *context) {
  Worker *worker = context;
  for (unsigned round = await_round(worker->pool, 0); !atomic_load(&worker->pool->closing);
       round = await_round(worker->pool, round))
    work_if_first(worker, round);
  return 0;
}

static unsigned start_round(ThreadPool *pool) {
  lock_monitor(&pool->rounds);
  unsigned round = atomic_fetch_add(&pool->round, 1) + 1;
  unlock_monitor(&pool->rounds);
  wake_all(&pool->rounds);
  return round;
}

static void start_threads(ThreadPool *pool) {
  pool->started = true;
  for (Worker *worker = pool->workers + 1; worker < pool->workers + pool->size; worker++)
    worker->started = start_thread(&worker->thread, serve, worker);
}

void tg_pool_run(ThreadPool *pool, throng_task task, void *argument) {
  if (!pool->started) start_threads(pool);
  pool->task = task;
  pool->argument = argument;
  atomic_store(&pool->unfinished, pool->size);
  unsigned round = start_round(pool);
  for (uint32_t i = 0; i < pool->size; i++) work_if_first(&pool->workers[i], round);
  for (unsigned spin = 0; atomic_load(&pool->unfinished); spin++) {
    if (spin < SPINS)
      SPIN_PAUSE();
    else
      yield_thread();
  }
}

static size_t bytes_for(uint32_t size) { return sizeof(ThreadPool) + size * sizeof(Worker); }

ThreadPool *tg_pool_create(const throng_allocator *allocator, uint32_t size) {
  ThreadPool *pool = tg_allocate(allocator, bytes_for(size));
  if (!pool) return NULL;
  pool->allocator = allocator;
  pool->size = size;
  open_monitor(&pool->rounds);
  for (uint32_t i = 0; i < size; i++) pool->workers[i].pool = pool;
  return pool;
}

void tg_pool_destroy(ThreadPool *pool) {
  if (!pool) return;
  atomic_store(&pool->closing, true);
  start_round(pool);
  for (uint32_t i = 0; i < pool->size; i++)
    if (pool->workers[i].started) join_thread(pool->workers[i].thread);
  close_monitor(&pool->rounds);
  tg_release(pool->allocator, pool, bytes_for(pool->size));
}

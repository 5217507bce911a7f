/* What the pool needs of the system's threads: those of Windows, or of POSIX. */
#ifndef THRONG_BASE_SYSTEM_THREADS_H
#define THRONG_BASE_SYSTEM_THREADS_H

#include <stdbool.h>

/* The deepest charts take half a MiB, which is more than some systems give a thread. */
enum { LEAST_STACK = 2 << 20 };

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

typedef HANDLE Thread;
typedef unsigned ThreadResult;
#define THREAD_CALL __stdcall

static inline bool start_thread(Thread *thread, ThreadResult(THREAD_CALL *run)(void *),
                                void *with) {
  *thread = (HANDLE)_beginthreadex(NULL, LEAST_STACK, run, with, 0, NULL);
  return *thread != NULL;
}
static inline void join_thread(Thread thread) {
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}
static inline void yield_thread(void) { SwitchToThread(); }

/* A lock, with a condition to wait for while holding it. */
typedef struct {
  SRWLOCK lock;
  CONDITION_VARIABLE changed;
} Monitor;

static inline void open_monitor(Monitor *monitor) {
  InitializeSRWLock(&monitor->lock);
  InitializeConditionVariable(&monitor->changed);
}
static inline void close_monitor(Monitor *monitor) { (void)monitor; }
static inline void lock_monitor(Monitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }
static inline void unlock_monitor(Monitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }
static inline void wake_all(Monitor *monitor) { WakeAllConditionVariable(&monitor->changed); }
static inline void wait_in(Monitor *monitor) {
  SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

#else
#include <pthread.h>
#include <sched.h>

typedef pthread_t Thread;
typedef void *ThreadResult;
#define THREAD_CALL

static inline bool start_thread(Thread *thread, ThreadResult (*run)(void *), void *with) {
  pthread_attr_t attributes;
  size_t stack = 0;
  if (pthread_attr_init(&attributes)) return false;
  pthread_attr_getstacksize(&attributes, &stack);
  bool started = (stack >= LEAST_STACK || !pthread_attr_setstacksize(&attributes, LEAST_STACK)) &&
                 !pthread_create(thread, &attributes, run, with);
  pthread_attr_destroy(&attributes);
  return started;
}
static inline void join_thread(Thread thread) { pthread_join(thread, NULL); }
static inline void yield_thread(void) { sched_yield(); }

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
} Monitor;

static inline void open_monitor(Monitor *monitor) {
  pthread_mutex_init(&monitor->lock, NULL);
  pthread_cond_init(&monitor->changed, NULL);
}
static inline void close_monitor(Monitor *monitor) {
  pthread_cond_destroy(&monitor->changed);
  pthread_mutex_destroy(&monitor->lock);
}
static inline void lock_monitor(Monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
static inline void unlock_monitor(Monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
static inline void wake_all(Monitor *monitor) { pthread_cond_broadcast(&monitor->changed); }
static inline void wait_in(Monitor *monitor) {
  pthread_cond_wait(&monitor->changed, &monitor->lock);
}

#endif

#endif

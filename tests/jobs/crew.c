#include "jobs/crew.h"

#include <fenv.h>
#include <float.h>
#include <pthread.h>
#include <stdlib.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

typedef struct {
  pthread_t thread;
  throng_task task;
  void *argument;
  uint32_t index;
  fenv_t floats; /* on Windows a thread does not inherit them */
} Hand;

static void *work(void *context) {
  const Hand *hand = context;
  (void)fesetenv(&hand->floats);
  hand->task(hand->argument, hand->index);
  return NULL;
}

void on_threads(uint32_t count, throng_task task, void *argument) {
  Hand hands[THRONG_MAX_THREADS];
  for (uint32_t i = 0; i < count; i++) {
    hands[i] = (Hand){.task = task, .argument = argument, .index = i};
    (void)fegetenv(&hands[i].floats);
    if (pthread_create(&hands[i].thread, NULL, work, &hands[i])) abort();
  }
  for (uint32_t i = 0; i < count; i++) pthread_join(hands[i].thread, NULL);
}

static void *enqueue(void *context, throng_task task, void *argument, uint32_t count) {
  on_threads(count, task, argument);
  return context;
}

static void finish(void *context, void *handle) { (void)context, (void)handle; }

const throng_scheduler thread_scheduler = {enqueue, finish};

void skew_floats(void) {
  (void)fesetround(FE_UPWARD);
#ifdef __x86_64__
  enum { FLUSH_RESULTS_AND_OPERANDS = 0x8040 };
  _mm_setcsr(_mm_getcsr() | FLUSH_RESULTS_AND_OPERANDS);
#elif defined(__aarch64__)
  uint64_t mode = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  __asm__ volatile("msr fpcr, %0" : : "r"(mode | 1 << 24));
#endif
}

void restore_floats(void) { (void)fesetenv(FE_DFL_ENV); }

static volatile float one = 1, smallest_normal = FLT_MIN;

static bool rounds_up(void) { return one + smallest_normal > 1; }
static bool flushes(void) { return smallest_normal / 4 == 0; }

bool floats_are_skewed(void) { return rounds_up() && flushes() && fegetround() == FE_UPWARD; }
bool floats_are_default(void) { return !rounds_up() && !flushes() && fegetround() == FE_TONEAREST; }

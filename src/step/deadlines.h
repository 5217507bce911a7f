/* Deadlines as times, and as the 32-bit offsets that are stored and scanned. */
#ifndef THRONG_STEP_DEADLINES_H
#define THRONG_STEP_DEADLINES_H

#include "step/roster.h"

/* The clock never reaches INT64_MAX, so a timer set for then never fires. */
static inline throng_time time_after(throng_time now, throng_time delay) {
  return delay > INT64_MAX - now ? INT64_MAX : now + delay;
}

/* An imported agent may be older than its world, so its age stops at the longest time. */
static inline throng_time time_since(throng_time start, throng_time now) {
  return start < now - INT64_MAX ? INT64_MAX : now - start;
}

/* One timer slot of one block. */
typedef struct {
  uint32_t *offsets;
  throng_time *far_times;
  throng_time epoch;
} Deadlines;

enum { NOT_RUNNING = -1 };

/* A deadline that is none, or never, stays so. */
static inline throng_time time_until(throng_time deadline, throng_time now) {
  return deadline == NOT_RUNNING || deadline == INT64_MAX ? deadline : deadline - now;
}

static inline throng_time read_deadline(Deadlines deadlines, uint32_t lane) {
  uint32_t offset = deadlines.offsets[lane];
  if (offset >= DEADLINE_FAR)
    return offset == DEADLINE_FAR ? deadlines.far_times[lane] : NOT_RUNNING;
  return time_after(deadlines.epoch, offset);
}

static inline void write_deadline(Deadlines deadlines, uint32_t lane, throng_time deadline) {
  throng_time offset = deadline - deadlines.epoch;
  deadlines.offsets[lane] =
      deadline == NOT_RUNNING ? DEADLINE_NONE : (uint32_t)MIN(offset, DEADLINE_FAR);
  if (offset >= DEADLINE_FAR) deadlines.far_times[lane] = deadline;
}

#endif

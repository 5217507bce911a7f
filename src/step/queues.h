/* Letters within a step. */
#ifndef THRONG_STEP_QUEUES_H
#define THRONG_STEP_QUEUES_H

#include "lanes/sizes.h"
#include "step/effects.h"
#include "step/letters.h"

/* May the ring have one more letter? If it is full, THRONG_LIMIT. */
static inline throng_status check_queue(Stepper *s, const Mailroom *room, uint32_t tail) {
  if (RARELY(ring_length(room, tail) >= s->roster->limits.queue)) return THRONG_LIMIT;
  return admits(s, letter_load(s) + 1) ? THRONG_OK : THRONG_NO_MEMORY;
}

/* Makes it the lane's current event, and returns that as an item. */
static inline Item make_current(Stepper *s, uint32_t lane, const Letter *letter) {
  WITH_PAYLOAD_SIZE(s->plan->payload_stride, memcpy(lane_payload(s, lane), letter->payload, SIZE))
  lane_events(s)[lane] = letter->event;
  return make_item(lane, letter->event);
}

#endif

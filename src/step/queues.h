/* Letters within a step. */
#ifndef THRONG_STEP_QUEUES_H
#define THRONG_STEP_QUEUES_H

#include "lanes/sizes.h"
#include "step/effects.h"
#include "step/ring_index.h"

/* May the ring have one more letter? If it is full, THRONG_LIMIT. */
static inline throng_status check_queue(Stepper *s, const Mailroom *room, uint32_t tail) {
  if (RARELY(ring_length(room, tail) >= s->roster->limits.queue)) return THRONG_LIMIT;
  return admits(s, letter_load(s) + 1) ? THRONG_OK : THRONG_NO_MEMORY;
}

/* Of the block's. The ring must not be empty. */
ALWAYS_INLINE void remove_letters(const Stepper *s, uint32_t *tail, Sieve sieve) {
  Mailroom *room = &s->block->letters;
  if (RARELY(!sieve.first_id)) {
    tg_drop_index(room, *tail); /* it leaves out the letters that have no id */
  } else if (uses_index(s->roster->allocator, room, *tail)) {
    tg_remove_by_index(room, tail, sieve);
    return;
  }
  for (uint32_t before = 0, at = letter_at(room, *tail)->next; before != *tail;) {
    const Letter *letter = letter_at(room, at);
    uint32_t next = letter->next;
    if (letter->id >= sieve.first_id && letter->id <= sieve.last_id && lets_go(sieve, letter))
      cut_letter(room, tail, before);
    else
      before = at;
    at = next;
  }
}

/* Makes it the lane's current event, and returns that as an item. */
static inline Item make_current(Stepper *s, uint32_t lane, const Letter *letter) {
  WITH_PAYLOAD_SIZE(s->plan->payload_stride, memcpy(lane_payload(s, lane), letter->payload, SIZE))
  lane_events(s)[lane] = letter->event;
  return make_item(lane, letter->event);
}

#endif

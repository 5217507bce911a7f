/* A long ring gets an index when it is first searched, by which a letter is filed or removed in
   amortised logarithmic time. It changes no result, so it may be dropped at any time. */
#ifndef THRONG_STEP_RING_INDEX_H
#define THRONG_STEP_RING_INDEX_H

#include "step/letters.h"

/* The lengths at which a ring gains an index, and loses it. */
enum { LONG_RING = 32, SHORT_RING = 8 };

bool tg_make_index(const throng_allocator *allocator, Mailroom *room, uint32_t tail);
void tg_drop_index(Mailroom *room, uint32_t tail); /* if it has one */

/* With no memory for an index, a long ring is walked like a short one. */
static inline bool uses_index(const throng_allocator *allocator, Mailroom *room, uint32_t tail) {
  Ring ring = letter_at(room, tail)->ring;
  return RARELY(ring.index) ||
         (RARELY(ring.length >= LONG_RING) && tg_make_index(allocator, room, tail));
}

/* The number of the last letter that is due no later, or 0. */
uint32_t tg_last_due_by(Mailroom *room, uint32_t tail, throng_time deadline);

/* For a letter that has just been put after that one. It takes a cell, which must be reserved. */
void tg_add_to_index(Mailroom *room, uint32_t tail, uint32_t number);

/* The letters with a range of ids. Each is first shown to `lets_go`, if there is one, which may
   keep it. Those with one deadline are shown in their order. */
typedef struct {
  throng_symbol first_id, last_id;
  bool (*lets_go)(void *context, const Letter *letter);
  void *context;
} Sieve;

ALWAYS_INLINE bool lets_go(Sieve sieve, const Letter *letter) {
  return !sieve.lets_go || sieve.lets_go(sieve.context, letter);
}

/* These remove letters from both the ring and its index. */
void tg_remove_first_by_index(Mailroom *room, uint32_t *tail);
void tg_remove_by_index(Mailroom *room, uint32_t *tail, Sieve sieve);

#endif

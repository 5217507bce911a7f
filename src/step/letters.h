/* A letter is a message that an agent raised or sent, and that has yet to go. Each agent's letters
   form a ring ordered by deadline, held by the number of its last one; 0 is the empty ring. */
#ifndef THRONG_STEP_LETTERS_H
#define THRONG_STEP_LETTERS_H

#include "step/roster.h"

typedef struct {
  throng_time deadline;
  throng_symbol name, id;
  throng_agent receiver;
  Destination destination;
  uint16_t event;
  uint16_t size; /* of the whole letter */
  uint32_t next;
  uint32_t ring_length; /* only in the last one */
  _Alignas(8) uint8_t payload[];
} Letter;

/* For a letter that is written before it is filed. */
typedef union {
  Letter letter;
  uint8_t bytes[sizeof(Letter) + MAX_STRIDE];
} LetterRoom;

static inline uint16_t letter_size(const Plan *plan) {
  return (uint16_t)(sizeof(Letter) + round_up(plan->payload_stride, sizeof(uint64_t)));
}

/* A letter's number is its offset in words, plus 1. */
static inline Letter *letter_at(const Mailroom *room, uint32_t number) {
  return (Letter *)(room->letters.data + (number - 1) * sizeof(uint64_t));
}

static inline Letter *first_letter(const Mailroom *room, uint32_t tail) {
  return letter_at(room, letter_at(room, tail)->next);
}

static inline uint32_t ring_length(const Mailroom *room, uint32_t tail) {
  return tail ? letter_at(room, tail)->ring_length : 0;
}

/* The number of the letter after `at`, or for 0 of the first one. 0 after the last. */
static inline uint32_t next_letter(const Mailroom *room, uint32_t tail, uint32_t at) {
  return at == tail ? 0 : letter_at(room, at ? at : tail)->next;
}

/* Copies the letter in after those that are due no later. All in a room have one size. */
bool tg_file_letter(const throng_allocator *allocator, Mailroom *room, uint32_t *tail,
                    const Letter *letter);

/* Removes the letter that follows `before`: the first one, if that is the tail. */
void tg_remove_letter(Mailroom *room, uint32_t *tail, uint32_t before);

/* The same within a step, where a ring that is full gives THRONG_LIMIT. */
throng_status tg_queue_letter(Stepper *s, Mailroom *room, uint32_t *tail, const Letter *letter);

/* Queues it, or sends it on. Its deadline holds its delay until here. */
throng_status tg_post_letter(Stepper *s, uint32_t lane, Letter *letter);

/* Makes it the lane's current event, and returns that as an item. */
Item tg_make_current(Stepper *s, uint32_t lane, const Letter *letter);

#endif

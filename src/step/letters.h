/* A letter is a message that an agent raised or sent, and that has yet to go. Each agent's letters
   form a ring ordered by deadline, held by the number of its last one; 0 is the empty ring. */
#ifndef THRONG_STEP_LETTERS_H
#define THRONG_STEP_LETTERS_H

#include "step/roster.h"

typedef struct {
  uint32_t length;
  uint32_t index; /* 0 unless it is long, and has been searched. See ring_index.h. */
} Ring;

typedef struct {
  throng_time deadline;
  throng_symbol name, id;
  throng_agent receiver;
  uint8_t destination;
  uint8_t words; /* of the whole letter */
  uint16_t event;
  uint32_t next;
  Ring ring; /* only in the last one */
  _Alignas(8) uint8_t payload[];
} Letter;

/* For a letter that is written before it is filed. */
typedef union {
  Letter letter;
  uint8_t bytes[sizeof(Letter) + MAX_STRIDE];
} LetterRoom;

_Static_assert(sizeof(LetterRoom) / sizeof(uint64_t) <= UINT8_MAX, "a letter's words fit a byte");

static inline uint8_t letter_words(const Plan *plan) {
  return (uint8_t)((sizeof(Letter) + plan->payload_stride + 7) / sizeof(uint64_t));
}

/* A letter's number is its offset in words, plus 1. */
static inline Letter *letter_at(const Mailroom *room, uint32_t number) {
  return (Letter *)(room->letters.data + ((size_t)number - 1) * sizeof(uint64_t));
}

/* A room is cut into cells of one size, each for a letter or for a part of an index. Taking one
   needs a free one, or room that is reserved. */
bool tg_reserve_cells(const throng_allocator *allocator, Mailroom *room, uint32_t count,
                      size_t words);

static inline uint32_t take_cell(Mailroom *room, size_t words) {
  if (!room->free_count) {
    uint32_t number = (uint32_t)(room->letters.size / sizeof(uint64_t)) + 1;
    buffer_take(&room->letters, words * sizeof(uint64_t));
    return number;
  }
  uint32_t *chain = &room->first_free[--room->free_count % LENGTH(room->first_free)],
           number = *chain;
  *chain = letter_at(room, number)->next;
  if (*chain) PREFETCH(&letter_at(room, *chain)->next);
  return number;
}

static inline void free_cell(Mailroom *room, uint32_t number) {
  uint32_t *chain = &room->first_free[room->free_count++ % LENGTH(room->first_free)];
  letter_at(room, number)->next = *chain;
  *chain = number;
}

static inline Letter *first_letter(const Mailroom *room, uint32_t tail) {
  return letter_at(room, letter_at(room, tail)->next);
}

static inline uint32_t ring_length(const Mailroom *room, uint32_t tail) {
  return tail ? letter_at(room, tail)->ring.length : 0;
}

/* The number of the letter after `at`, or for 0 of the first one. 0 after the last. */
static inline uint32_t next_letter(const Mailroom *room, uint32_t tail, uint32_t at) {
  return at == tail ? 0 : letter_at(room, at ? at : tail)->next;
}

/* Copies the letter in after those that are due no later. False if memory ran out. */
bool tg_file_letter(const throng_allocator *allocator, Mailroom *room, uint32_t *tail,
                    const Letter *letter);

/* These two act just after the letter `before`, or for 0 at the front. They leave order and any
   index to the caller. Inserting returns the copy's number, or 0 if memory ran out. */
uint32_t tg_insert_letter(const throng_allocator *allocator, Mailroom *room, uint32_t *tail,
                          uint32_t before, const Letter *letter);

static inline void cut_letter(Mailroom *room, uint32_t *tail, uint32_t before) {
  Letter *last = letter_at(room, *tail), *previous = before ? letter_at(room, before) : last;
  uint32_t number = previous->next;
  previous->next = letter_at(room, number)->next;
  last->ring.length--;
  if (number == *tail) {
    previous->ring = last->ring;
    *tail = before;
  }
  room->count--;
  free_cell(room, number);
}

void tg_remove_first_letter(Mailroom *room, uint32_t *tail);
void tg_remove_all_letters(Mailroom *room, uint32_t *tail);

/* ties.c. False if memory ran out. */
bool tg_file_tie(const Roster *roster, uint32_t slot, throng_state state, Destination kind,
                 uint64_t tied);

/* Queues it, or sends it on. Its deadline holds its delay until here. */
throng_status tg_post_letter(Stepper *s, uint32_t lane, Letter *letter);

#endif

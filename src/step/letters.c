#include "step/letters.h"

#include "lanes/sizes.h"

static uint32_t new_letter(const throng_allocator *allocator, Mailroom *room, size_t size) {
  if (room->free_count) {
    uint32_t *chain = &room->first_free[--room->free_count % LENGTH(room->first_free)],
             number = *chain;
    *chain = letter_at(room, number)->next;
    if (*chain) PREFETCH(&letter_at(room, *chain)->next);
    return number;
  }
  size_t words = room->letters.size / sizeof(uint64_t);
  return words < UINT32_MAX && buffer_append(allocator, &room->letters, size) ? (uint32_t)words + 1
                                                                              : 0;
}

bool tg_file_letter(const throng_allocator *allocator, Mailroom *room, uint32_t *tail,
                    const Letter *letter) {
  uint32_t number = new_letter(allocator, room, letter->size);
  if (!number) return false;
  uint32_t length = ring_length(room, *tail);
  Letter *filed = letter_at(room, number);
  *filed = *letter;
  copy_words(filed->payload, letter->payload, letter->size - sizeof *letter);
  filed->next = number;
  Letter *before = *tail ? letter_at(room, *tail) : filed;
  if (before->deadline <= letter->deadline)
    *tail = number;
  else
    while (letter_at(room, before->next)->deadline <= letter->deadline)
      before = letter_at(room, before->next);
  filed->next = before->next;
  before->next = number;
  letter_at(room, *tail)->ring_length = length + 1;
  room->count++;
  return true;
}

void tg_remove_letter(Mailroom *room, uint32_t *tail, uint32_t before) {
  uint32_t number = letter_at(room, before)->next, length = letter_at(room, *tail)->ring_length;
  Letter *removed = letter_at(room, number);
  letter_at(room, before)->next = removed->next;
  if (number == *tail) *tail = number == before ? 0 : before;
  if (*tail) letter_at(room, *tail)->ring_length = length - 1;
  room->count--;
  uint32_t *chain = &room->first_free[room->free_count++ % LENGTH(room->first_free)];
  removed->next = *chain;
  *chain = number;
}

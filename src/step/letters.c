#include "step/letters.h"

#include "lanes/sizes.h"
#include "step/ring_index.h"

bool tg_reserve_cells(const throng_allocator *allocator, Mailroom *room, uint32_t count,
                      size_t words) {
  if (count <= room->free_count) return true;
  uint64_t more = (uint64_t)(count - room->free_count) * words;
  return room->letters.size / sizeof(uint64_t) + more < UINT32_MAX &&
         buffer_reserve(allocator, &room->letters, more * sizeof(uint64_t));
}

uint32_t tg_insert_letter(const throng_allocator *allocator, Mailroom *room, uint32_t *tail,
                          uint32_t before, const Letter *letter) {
  size_t words = letter->words;
  if (RARELY(!room->free_count) && !tg_reserve_cells(allocator, room, 1, words)) return 0;
  uint32_t number = take_cell(room, words);
  Letter *filed = letter_at(room, number);
  *filed = *letter;
  copy_words(filed->payload, letter->payload, words * sizeof(uint64_t) - sizeof *letter);
  room->count++;
  if (!*tail) {
    filed->ring = (Ring){.length = 1};
    return *tail = filed->next = number;
  }
  Letter *last = letter_at(room, *tail), *previous = before ? letter_at(room, before) : last;
  filed->next = previous->next;
  previous->next = number;
  last->ring.length++;
  filed->ring = last->ring;
  if (before == *tail) *tail = number;
  return number;
}

NEVER_INLINE bool file_by_index(const throng_allocator *allocator, Mailroom *room, uint32_t *tail,
                                const Letter *letter) {
  if (!tg_reserve_cells(allocator, room, 2, letter->words)) return false;
  uint32_t before = tg_last_due_by(room, *tail, letter->deadline),
           number = tg_insert_letter(allocator, room, tail, before, letter);
  tg_add_to_index(room, *tail, number);
  return true;
}

NEVER_INLINE bool file_by_search(const throng_allocator *allocator, Mailroom *room, uint32_t *tail,
                                 const Letter *letter) {
  if (uses_index(allocator, room, *tail)) return file_by_index(allocator, room, tail, letter);
  uint32_t before = 0, at = letter_at(room, *tail)->next;
  for (; letter_at(room, at)->deadline <= letter->deadline; at = letter_at(room, at)->next)
    before = at;
  return tg_insert_letter(allocator, room, tail, before, letter);
}

bool tg_file_letter(const throng_allocator *allocator, Mailroom *room, uint32_t *tail,
                    const Letter *letter) {
  const Letter *last = *tail ? letter_at(room, *tail) : NULL;
  if (last && (last->ring.index || last->deadline > letter->deadline))
    return file_by_search(allocator, room, tail, letter);
  return tg_insert_letter(allocator, room, tail, *tail, letter);
}

void tg_remove_first_letter(Mailroom *room, uint32_t *tail) {
  if (RARELY(letter_at(room, *tail)->ring.index))
    tg_remove_first_by_index(room, tail);
  else
    cut_letter(room, tail, 0);
}

void tg_remove_all_letters(Mailroom *room, uint32_t *tail) {
  if (*tail) tg_drop_index(room, *tail);
  while (*tail) cut_letter(room, tail, 0);
}

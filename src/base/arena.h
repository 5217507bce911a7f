/* Memory that is freed all at once, with the lists and maps that live in it.

   An arena that runs out of memory jumps out of tg_try. It owns all that was allocated, so nothing
   leaks, and the code in between needs no checks. */
#ifndef THRONG_BASE_ARENA_H
#define THRONG_BASE_ARENA_H

#include <setjmp.h>
#include <throng/base.h>

/* What some arenas may still take between them. A step is about a nanosecond of work, but steps are
   counted and not timed, so the same input is refused on any machine. */
typedef struct {
  uint64_t bytes, steps;
  enum { WITHIN_BUDGET, OUT_OF_BYTES, OUT_OF_STEPS } outcome;
} Budget;

typedef struct {
  throng_allocator allocator;
  Budget *budget; /* null for none */
  struct Chunk *chunks;
  uint8_t *next;
  size_t room, total;
  jmp_buf *escape;
} Arena;

/* Runs `work`. False if either arena ran out of memory or budget, or was abandoned. `second` may be
   null. Calls may nest. */
bool tg_try(Arena *first, Arena *second, void (*work)(void *), void *context);
_Noreturn void tg_abandon(Arena *arena);

/* Call it ahead of work that can grow faster than the input. Maps pay for their own additions. */
void tg_spend(Arena *arena, uint64_t steps);

/* Zeroed, and aligned for any scalar type. */
void *tg_arena_allocate(Arena *arena, size_t count, size_t size);
void *tg_arena_copy(Arena *arena, const void *items, size_t count, size_t size);
char *tg_arena_slice(Arena *arena, const char *text, size_t length);
char *tg_arena_text(Arena *arena, const char *text);                      /* null stays null */
char *tg_arena_join(Arena *arena, const char *first, const char *second); /* with a dot between */
void tg_arena_release(Arena *arena);

#define NEW(arena, type, count) ((type *)tg_arena_allocate(arena, count, sizeof(type)))

#define LIST(type) \
  struct { \
    type *items; \
    uint32_t count, capacity; \
  }

typedef LIST(uint32_t) Ids;

void *tg_list_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size);

/* Appends a value, which must not itself append to the list. */
#define PUSH(arena, list, ...) \
  ((list).items = \
       tg_list_grow(arena, (list).items, (list).count, &(list).capacity, sizeof((list).items[0])), \
   (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/* From bytes to a value that starts as zero. A struct used as a key must have no padding. */
typedef struct {
  const void *key;
  size_t size;
  uint64_t hash;
  union {
    uint32_t id;
    const void *pointer;
  };
} MapEntry;

typedef struct {
  MapEntry *entries;
  size_t count, capacity;
  size_t longest; /* key, so that a longer one need not be hashed */
} Map;

/* Null if the key is absent. */
const MapEntry *tg_map_find(const Map *map, const void *key, size_t size);

/* Adds the key if it is absent, as a copy that ends in a zero byte. The entry moves on the next
   addition. */
MapEntry *tg_map_entry(Arena *arena, Map *map, const void *key, size_t size);

/* 0 if the key is absent. */
static inline uint32_t map_id(const Map *map, const void *key, size_t size) {
  const MapEntry *entry = tg_map_find(map, key, size);
  return entry ? entry->id : 0;
}

#endif

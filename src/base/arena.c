#include "base/arena.h"

#include "base/bits.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* AddressSanitizer sees only whole chunks, unless it is told of gaps between the allocations. */
#ifdef THRONG_POISON_ARENAS
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) (void)0
enum { GAP = 0 };
#endif

enum { ALIGNMENT = 16, SMALLEST_CHUNK = 8 << 10, LARGEST_SPARE = 512 << 10 };
enum { LOOK_UP_STEPS = 50, LONGEST_PROBE = 200 };

typedef struct Chunk {
  _Alignas(ALIGNMENT) struct Chunk *previous;
  size_t size;
} Chunk;

bool tg_try(Arena *first, Arena *second, void (*work)(void *), void *context) {
  jmp_buf escape, *first_outer = first->escape, *second_outer = second ? second->escape : NULL;
  volatile bool finished = false;
  first->escape = &escape;
  if (second) second->escape = &escape;
  if (!setjmp(escape)) {
    work(context);
    finished = true;
  }
  first->escape = first_outer;
  if (second) second->escape = second_outer;
  return finished;
}

_Noreturn void tg_abandon(Arena *arena) { longjmp(*arena->escape, 1); }

static void pay(Arena *arena, bool in_steps, uint64_t amount) {
  Budget *budget = arena->budget;
  if (!budget) return;
  uint64_t *left = in_steps ? &budget->steps : &budget->bytes;
  if (amount > *left) {
    budget->outcome = in_steps ? OUT_OF_STEPS : OUT_OF_BYTES;
    tg_abandon(arena);
  }
  *left -= amount;
}

static void refund(Arena *arena, size_t bytes) {
  if (arena->budget) arena->budget->bytes += bytes;
}

void tg_spend(Arena *arena, uint64_t steps) { pay(arena, true, steps); }

static void add_chunk(Arena *arena, size_t needed) {
  size_t room = MAX(needed, MIN(arena->total + SMALLEST_CHUNK, LARGEST_SPARE));
  pay(arena, false, room);
  Chunk *chunk = tg_allocate(&arena->allocator, sizeof(Chunk) + room);
  if (!chunk) {
    refund(arena, room);
    tg_abandon(arena);
  }
  *chunk = (Chunk){arena->chunks, sizeof(Chunk) + room};
  arena->chunks = chunk;
  arena->next = (uint8_t *)(chunk + 1);
  arena->room = room;
  arena->total += room;
  ASAN_POISON_MEMORY_REGION(arena->next, room);
}

void *tg_arena_allocate(Arena *arena, size_t count, size_t size) {
  if (size && count > SIZE_MAX / 2 / size) tg_abandon(arena);
  size_t needed = round_up(count * size, ALIGNMENT) + GAP;
  if (!arena->next || needed > arena->room) add_chunk(arena, needed);
  ASAN_UNPOISON_MEMORY_REGION(arena->next, count * size);
  arena->next += needed;
  arena->room -= needed;
  return arena->next - needed;
}

void *tg_arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
  void *copy = tg_arena_allocate(arena, count, size);
  return count ? memcpy(copy, items, count * size) : copy;
}

char *tg_arena_slice(Arena *arena, const char *text, size_t length) {
  return memcpy(tg_arena_allocate(arena, length + 1, 1), text, length);
}

char *tg_arena_text(Arena *arena, const char *text) {
  return text ? tg_arena_slice(arena, text, strlen(text)) : NULL;
}

char *tg_arena_join(Arena *arena, const char *first, const char *second) {
  size_t size = strlen(first) + strlen(second) + sizeof ".";
  char *text = tg_arena_allocate(arena, size, 1);
  (void)snprintf(text, size, "%s.%s", first, second);
  return text;
}

static void release_chunk(const throng_allocator *allocator, Chunk *chunk) {
  ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->size);
  tg_release(allocator, chunk, chunk->size);
}

void tg_arena_release(Arena *arena) {
  /* The arena may itself live in one of its chunks. */
  throng_allocator allocator = arena->allocator;
  Chunk *chunk = arena->chunks;
  *arena = (Arena){.allocator = allocator};
  while (chunk) {
    Chunk *previous = chunk->previous;
    release_chunk(&allocator, chunk);
    chunk = previous;
  }
}

void *tg_list_grow(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size) {
  if (count < *capacity) return items;
  if (count > UINT32_MAX / 4) tg_abandon(arena);
  void *larger = tg_arena_allocate(arena, 2 * (size_t)count + 2, size);
  *capacity = 2 * count + 2;
  return count ? memcpy(larger, items, count * size) : larger;
}

/* Long keys, such as programs, are taken a word at a time. */
static uint64_t hash_of(const uint8_t *key, size_t size) {
  enum { SHORT_KEY = 32 };
  uint64_t hash = 0, word = 0;
  for (; size > SHORT_KEY; key += sizeof word, size -= sizeof word) {
    memcpy(&word, key, sizeof word);
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    hash ^= hash >> 29;
  }
  return hash ^ tg_hash(key, size);
}

static size_t home_of(const Map *map, uint64_t hash) {
  return (size_t)(hash ^ hash >> 32) & (map->capacity - 1);
}

/* The entry that holds the key, or the empty one where it belongs. */
static MapEntry *probe(const Map *map, const void *key, size_t size, uint64_t hash) {
  for (size_t at = home_of(map, hash);; at++) {
    MapEntry *entry = &map->entries[at & (map->capacity - 1)];
    if (!entry->key) return entry;
    if (entry->hash == hash && entry->size == size && !memcmp(entry->key, key, size)) return entry;
  }
}

/* Gives memory back early, if it is large enough to have a chunk to itself. */
static void discard(Arena *arena, const void *memory, size_t size) {
  if (size <= LARGEST_SPARE) return;
  Chunk **link = &arena->chunks;
  while (*link && *link + 1 != memory) link = &(*link)->previous;
  Chunk *chunk = *link;
  if (!chunk) return;
  *link = chunk->previous;
  refund(arena, size);
  release_chunk(&arena->allocator, chunk);
}

static void grow_map(Arena *arena, Map *map) {
  Map larger = *map;
  larger.capacity = map->capacity ? 2 * map->capacity : 16;
  larger.entries = NEW(arena, MapEntry, larger.capacity);
  for (size_t i = 0; i < map->capacity; i++) {
    const MapEntry *entry = &map->entries[i];
    if (entry->key) *probe(&larger, entry->key, entry->size, entry->hash) = *entry;
  }
  discard(arena, map->entries, map->capacity * sizeof(MapEntry));
  *map = larger;
}

const MapEntry *tg_map_find(const Map *map, const void *key, size_t size) {
  if (!map->count || size > map->longest) return NULL;
  const MapEntry *entry = probe(map, key, size, hash_of(key, size));
  return entry->key ? entry : NULL;
}

MapEntry *tg_map_entry(Arena *arena, Map *map, const void *key, size_t size) {
  if (2 * map->count >= map->capacity) grow_map(arena, map);
  uint64_t hash = hash_of(key, size);
  MapEntry *entry = probe(map, key, size, hash);
  /* Only names that were made to collide land this far from home. */
  size_t passed = ((size_t)(entry - map->entries) - home_of(map, hash)) & (map->capacity - 1);
  tg_spend(arena, LOOK_UP_STEPS + size / 2 + (passed > LONGEST_PROBE ? passed * passed : 0));
  if (!entry->key) {
    *entry = (MapEntry){.key = tg_arena_slice(arena, key, size), .size = size, .hash = hash};
    map->count++;
    map->longest = MAX(map->longest, size);
  }
  return entry;
}

/* A population's stores lie in one slab, which is replaced by a larger one when it is full. */
#include "lanes/sizes.h"
#include "world/world.h"

#include <string.h>

/* Moves each array into the slab, or with no slab only adds up their sizes. */
typedef struct {
  uint8_t *slab;
  size_t size;
} Mover;

/* The gap keeps one agent's values from competing for one set of the cache. */
static void *move_array(Mover *mover, const void *old, size_t used, size_t capacity, size_t size) {
  enum { GAP = 5 * CACHE_LINE };
  size_t start = mover->size;
  mover->size += round_up(capacity * size, CACHE_LINE) + GAP;
  if (!mover->slab) return NULL;
  return old && used ? memcpy(mover->slab + start, old, used * size) : mover->slab + start;
}

static Roster move_roster(Mover *mover, const throng_population *population, uint32_t capacity) {
  const Roster *old = &population->roster;
  const Plan *plan = old->plan;
  uint32_t used = old->slot_count, blocks = blocks_for(population->capacity);
  Roster moved = *old;
  moved.stores = move_array(mover, old->stores, old->stores ? plan->stores.count : 0,
                            plan->stores.count, sizeof(uint8_t *));
  moved.inboxes = move_array(mover, old->inboxes, blocks, blocks_for(capacity), sizeof(Buffer));
  moved.blocks = move_array(mover, old->blocks, blocks, blocks_for(capacity), sizeof(Block));
  moved.changes =
      move_array(mover, old->changes, old->plan->change_sets ? blocks : 0, blocks_for(capacity),
                 (size_t)plan->change_sets * plan->features.readers * BLOCK_LANES / 8);
  moved.generations = move_array(mover, old->generations, used, capacity, sizeof(uint32_t));
  for (uint32_t i = 1; i < plan->stores.count; i++) {
    const Store *about = &plan->stores.items[i];
    const uint8_t *from = old->stores ? old->stores[i] : NULL;
    uint8_t *to = NULL;
    if (about->kind == STORE_OWN) to = move_array(mover, from, used, capacity, about->size);
    if (about->kind == STORE_SHARED)
      to = move_array(mover, from ? from : (const void *)&about->initial, 1, 1, sizeof(Value));
    if (to) moved.stores[i] = to;
  }
  for (uint32_t i = 1; moved.stores && i < plan->stores.count; i++)
    if (plan->stores.items[i].kind == STORE_ALIAS)
      moved.stores[i] = moved.stores[plan->stores.items[i].home];
  return moved;
}

void tg_point_at_arrays(throng_population *population, const throng_array *arrays) {
  Roster *roster = &population->roster;
  for (size_t i = 0; i < roster->plan->features.array_count; i++) {
    throng_column column = arrays[i].column;
    roster->stores[column] = arrays[i].first;
    for (uint32_t axis = 0; axis < dimensions_of(roster->chart->columns[column].type); axis++)
      roster->stores[column + 1 + axis] = (uint8_t *)arrays[i].first + axis * sizeof(float);
  }
}

ALWAYS_INLINE void repeat_sized(uint8_t *restrict to, Value value, size_t count, size_t size) {
  for (size_t i = 0; i < count; i++) memcpy(to + i * size, &value, MIN(size, sizeof value));
}

void tg_reset_slots(throng_population *population, uint32_t first, uint32_t count) {
  const Plan *plan = population->roster.plan;
  for (uint32_t i = 1; i < plan->stores.count; i++) {
    const Store *store = &plan->stores.items[i];
    if (store->kind != STORE_OWN || !store->size) continue;
    uint8_t *to = population->roster.stores[i] + (size_t)first * store->size;
    WITH_SIZE(store->size, repeat_sized(to, store->initial, count, SIZE))
  }
}

/* Scans take 64 lanes at a time, so there is always room for a whole word of them. */
static uint32_t next_capacity(const throng_population *population, uint32_t wanted) {
  return (uint32_t)round_up(MIN(MAX(wanted, population->capacity / 2 * 3), MAX_SLOTS), 64);
}

bool tg_grow_storage(throng_population *population, uint32_t capacity) {
  if (capacity <= population->capacity) return true;
  const throng_allocator *allocator = population->roster.allocator;
  capacity = next_capacity(population, capacity);
  Mover mover = {0};
  move_roster(&mover, population, capacity);
  size_t size = mover.size;
  mover = (Mover){tg_allocate(allocator, size), 0};
  if (!mover.slab) return false;
  population->roster = move_roster(&mover, population, capacity);
  tg_release(allocator, population->slab, population->slab_size);
  population->slab = mover.slab;
  population->slab_size = size;
  population->capacity = capacity;
  tg_reset_slots(population, population->roster.slot_count,
                 capacity - population->roster.slot_count);
  return true;
}

/* Steppers are sized to the population until it fills a block. */
throng_status tg_reserve(throng_population *population, uint32_t capacity) {
  if (capacity <= population->capacity) return THRONG_OK;
  bool outgrown = population->capacity < BLOCK_LANES;
  Stepper *stepper = outgrown
                         ? tg_stepper_create(&population->roster,
                                             MIN(next_capacity(population, capacity), BLOCK_LANES))
                         : NULL;
  if ((outgrown && !stepper) || !tg_grow_storage(population, capacity)) {
    tg_stepper_destroy(stepper);
    return THRONG_NO_MEMORY;
  }
  if (outgrown) tg_replace_steppers(population, stepper);
  return THRONG_OK;
}

void tg_list_buffers(const Roster *roster, uint32_t index, Buffer *buffers[BUFFERS_OF_A_BLOCK]) {
  Block *block = &roster->blocks[index];
  memcpy(buffers,
         (Buffer *[BUFFERS_OF_A_BLOCK]){&roster->inboxes[index], &block->records,
                                        &block->record_data, &block->letters.letters,
                                        &block->held_mail, &block->shares},
         BUFFERS_OF_A_BLOCK * sizeof(Buffer *));
}

void tg_release_storage(throng_population *population) {
  const throng_allocator *allocator = population->roster.allocator;
  for (uint32_t i = 0; i < blocks_for(population->capacity); i++) {
    Buffer *buffers[BUFFERS_OF_A_BLOCK];
    tg_list_buffers(&population->roster, i, buffers);
    for (size_t b = 0; b < LENGTH(buffers); b++) tg_buffer_release(allocator, buffers[b]);
  }
  tg_release(allocator, population->slab, population->slab_size);
}

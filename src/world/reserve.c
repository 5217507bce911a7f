/* Allocates ahead what steps would allocate as they warm up. */
#include "step/letters.h"
#include "world/world.h"

/* One block's part of a total, with room for chance. */
static size_t share_of(size_t total, uint32_t agents) {
  size_t even = total / agents * BLOCK_LANES + total % agents * BLOCK_LANES / agents;
  return MIN(total, even + even / 4 + 64);
}

static bool make_room(const throng_population *population, Buffer *buffer, size_t count,
                      size_t size) {
  if (count > SIZE_MAX / 4 / MAX(size, 1)) return false;
  size_t wanted = count ? count * size + CACHE_LINE : 0;
  return wanted <= buffer->size ||
         buffer_reserve(population->roster.allocator, buffer, wanted - buffer->size);
}

static bool reserve_blocks(throng_population *population, const throng_capacity *wanted,
                           uint32_t agents) {
  const Roster *roster = &population->roster;
  size_t outputs = share_of(wanted->outputs, agents), letters = share_of(wanted->letters, agents);
  size_t data_size = round_up(roster->chart->payload_size, sizeof(uint64_t));
  size_t letter_size = letter_words(roster->plan) * sizeof(uint64_t);
  bool fits = true;
  for (uint32_t i = 0; fits && i < blocks_for(agents); i++) {
    Block *block = &roster->blocks[i];
    fits = make_room(population, &roster->inboxes[i], share_of(wanted->messages, agents),
                     envelope_size(roster->plan)) &&
           make_room(population, &block->letters.letters, letters, letter_size) &&
           make_room(population, &block->records, outputs, sizeof(Record)) &&
           make_room(population, &block->record_data, outputs, data_size);
  }
  for (uint32_t i = 0; fits && i < population->bench_count; i++)
    fits = !population->benches[i].stepper ||
           make_room(population, tg_stepper_letters(population->benches[i].stepper), letters,
                     letter_size);
  return fits && make_room(population, &population->world->sorting, 2 * outputs, sizeof(size_t)) &&
         (!wanted->outputs ||
          (wanted->outputs < SIZE_MAX / 4 / (sizeof(throng_output) + data_size) &&
           tg_reserve_outputs(population->world, wanted->outputs,
                              wanted->outputs * data_size + CACHE_LINE)));
}

/* Only callbacks ask for spawns. */
static bool reserve_in_world(throng_population *population, const throng_capacity *wanted,
                             uint32_t agents) {
  throng_world *world = population->world;
  const Roster *roster = &population->roster;
  size_t births =
      roster->chart->about.callees || roster->plan->features.watch_count ? wanted->outputs : 0;
  return tg_prepare_pool(world) && tg_reserve_routing(world, blocks_for(agents)) &&
         make_room(population, &world->births, births, sizeof(Record));
}

throng_status throng_reserve(throng_population *population, const throng_capacity *capacity) {
  throng_status status = capacity ? check_writable(population, 0) : THRONG_BAD_ARGUMENT;
  if (status) return status;
  uint32_t agents = MAX(MAX(capacity->agents, population->roster.slot_count), 1);
  status = agents > MAX_SLOTS ? THRONG_LIMIT : tg_reserve(population, agents);
  if (status) return status;
  return tg_prepare_benches(population) && reserve_blocks(population, capacity, agents) &&
                 reserve_in_world(population, capacity, agents)
             ? THRONG_OK
             : THRONG_NO_MEMORY;
}

/* The end of a step: the blocks' records become outputs, messages, spawns and despawns, in the
 * order of their agents.
 */
#include "lanes/sizes.h"
#include "world/world.h"

#include <string.h>

enum { DIGIT_BITS = LANE_BITS / 2, DIGITS = 1 << DIGIT_BITS, FETCH_AHEAD = 8 };

/* A record's index, above its agent's lane. */
typedef size_t Key;

static size_t digit_of(Key key, unsigned place) { return key >> place * DIGIT_BITS & (DIGITS - 1); }

/* One pass of a radix sort, which keeps each agent's records in the order that they happened. */
static void sort_by_digit(const Key *from, size_t count, unsigned place, Key *to) {
  size_t starts[DIGITS + 1] = {0};
  for (size_t i = 0; i < count; i++) starts[digit_of(from[i], place) + 1]++;
  for (size_t digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
  for (size_t i = 0; i < count; i++) to[starts[digit_of(from[i], place)]++] = from[i];
}

/* `keys` has room for twice as many. */
static void sort_by_agent(const Record *records, size_t count, Key *keys) {
  bool sorted = true;
  for (size_t i = 0, last = 0; i < count; i++) {
    size_t lane = agent_slot(records[i].output.agent) % BLOCK_LANES;
    keys[i] = i << LANE_BITS | lane;
    sorted &= lane >= last;
    last = lane;
  }
  if (sorted) return;
  sort_by_digit(keys, count, 0, keys + count);
  sort_by_digit(keys + count, count, 1, keys);
}

static throng_message message_of(const Record *record, const void *payload) {
  const throng_output *output = &record->output;
  return (throng_message){output->event, payload,        record->data_size,
                          output->name,  output->origin, output->source};
}

static bool forward(throng_population *sender, const Record *record, const uint8_t *payload) {
  throng_message message = message_of(record, payload);
  return tg_forward(sender, record->output.other, &message, record->errand == ADDRESSED);
}

static throng_output *publish(throng_world *world, const Record *record, const uint8_t *data) {
  throng_output *output = buffer_take(&world->outputs, sizeof *output);
  void *copy = buffer_take(&world->output_data, round_up(record->data_size, sizeof(uint64_t)));
  *output = record->output;
  WITH_PAYLOAD_SIZE(record->data_size, memcpy(copy, data, SIZE))
  if (has_text(output->kind))
    output->text = copy;
  else if (record->data_size)
    output->payload = copy;
  return output;
}

/* Spawning may move blocks, so it waits until all are read. Its message waits in its output. */
static bool plan_birth(throng_world *world, const Record *record, const uint8_t *data) {
  Record *birth = buffer_append(&world->allocator, &world->births, sizeof *birth);
  if (!birth) return false;
  *birth = *record;
  birth->data = world->outputs.size / sizeof(throng_output);
  publish(world, record, data);
  return true;
}

static bool give_birth(throng_world *world, const Record *birth) {
  throng_output *output = (throng_output *)world->outputs.data + birth->data;
  throng_population *population = *population_at(world, birth->output.target);
  throng_agent agent = 0;
  throng_status status = population ? tg_spawn(population, 1, &agent) : THRONG_OK;
  throng_message first = message_of(birth, output->payload);
  if (agent && first.event && !tg_forward(population, agent, &first, true))
    status = THRONG_NO_MEMORY;
  *output = (throng_output){THRONG_OUTPUT_SPAWNED, .agent = output->agent, .time = output->time,
                            .other = agent, .origin = output->origin};
  return status != THRONG_NO_MEMORY;
}

static bool carry_out(throng_population *population, const Record *record, const uint8_t *data) {
  throng_world *world = population->world;
  if (record->errand == FOR_AGENT && is_key(record->output.other)) {
    publish(world, record, data)->kind = THRONG_OUTPUT_MAIL;
    return true;
  }
  if (record->errand == FOR_AGENT || record->errand == ADDRESSED)
    return forward(population, record, data);
  if (record->errand == TO_SPAWN) return plan_birth(world, record, data);
  if (record->errand == FOR_HOST) {
    publish(world, record, data);
    return true;
  }
  throng_population *home = peer_of(&world->populations, record->output.other);
  if (home && !check_agent(&home->roster, record->output.other))
    tg_mark_leaving(home, agent_slot(record->output.other));
  return true;
}

static size_t record_count(const Block *block) { return block->records.size / sizeof(Record); }

bool tg_has_unsent_records(const throng_population *population) {
  for (uint32_t index = 0; index < blocks_for(population->roster.slot_count); index++) {
    const Block *block = &population->roster.blocks[index];
    for (size_t i = 0; i < record_count(block); i++)
      if (((const Record *)block->records.data)[i].errand != FOR_HOST) return true;
  }
  return false;
}

static void fetch_receiver(const throng_world *world, const Record *record) {
  const throng_population *home =
      record->errand == FOR_HOST ? NULL : peer_of(&world->populations, record->output.other);
  if (home)
    PREFETCH(
        &home->roster.generations[MIN(agent_slot(record->output.other), home->roster.slot_count)]);
}

static bool publish_block(throng_population *population, const Block *block) {
  throng_world *world = population->world;
  const Record *records = (const Record *)block->records.data;
  size_t count = record_count(block);
  Key *order = (Key *)world->sorting.data;
  sort_by_agent(records, count, order);
  bool complete = true;
  for (size_t i = 0; i < count; i++) {
    const Record *record = &records[order[i] >> LANE_BITS];
    fetch_receiver(world, &records[order[MIN(i + FETCH_AHEAD, count - 1)] >> LANE_BITS]);
    complete &= carry_out(population, record, block->record_data.data + record->data);
  }
  return complete;
}

/* Steps through every block of the world that has records. */
typedef struct {
  throng_population *population;
  uint32_t number, next;
} Cursor;

static Block *next_block(const throng_world *world, Cursor *at) {
  for (;;) {
    while (at->population && at->next < blocks_for(at->population->roster.slot_count)) {
      Block *block = &at->population->roster.blocks[at->next++];
      if (block->records.size) return block;
    }
    if (at->number == population_count(world)) return NULL;
    *at = (Cursor){*population_at(world, at->number + 1), at->number + 1, 0};
  }
}

/* Outputs point into their data, so they must follow when it moves. */
bool tg_reserve_outputs(throng_world *world, size_t count, size_t size) {
  uintptr_t old = (uintptr_t)world->output_data.data;
  if (!buffer_reserve(&world->allocator, &world->outputs, count * sizeof(throng_output)) ||
      !buffer_reserve(&world->allocator, &world->output_data, size))
    return false;
  uint8_t *data = world->output_data.data;
  throng_output *outputs = (throng_output *)world->outputs.data;
  for (size_t i = 0; (uintptr_t)data != old && i < world->outputs.size / sizeof *outputs; i++) {
    if (outputs[i].payload) outputs[i].payload = data + ((uintptr_t)outputs[i].payload - old);
    if (outputs[i].text) outputs[i].text = (char *)data + ((uintptr_t)outputs[i].text - old);
  }
  return true;
}

static bool reserve_outputs(throng_world *world, size_t *total) {
  size_t largest = 0, data = 1;
  Cursor at = {0};
  for (const Block *block = next_block(world, &at); block; block = next_block(world, &at)) {
    *total += record_count(block);
    largest = MAX(largest, record_count(block));
    data += block->record_data.size;
  }
  return !*total ||
         (tg_reserve_outputs(world, *total, data) &&
          buffer_reserve(&world->allocator, &world->sorting, 2 * largest * sizeof(size_t)));
}

static bool carry_out_all(throng_world *world) {
  bool complete = true;
  Cursor at = {0};
  for (Block *block = next_block(world, &at); block; block = next_block(world, &at)) {
    complete &= publish_block(at.population, block);
    block->records.size = block->record_data.size = 0;
  }
  for (size_t done = 0; done < world->births.size; done += sizeof(Record))
    complete &= give_birth(world, (const Record *)(world->births.data + done));
  world->births.size = 0;
  FOR_EACH_POPULATION (population, world) tg_retire_leaving(population);
  FOR_EACH_POPULATION (population, world) complete &= tg_remove_leaving(population);
  return complete;
}

/* Despawns may leave further records. With no room for them, records stay in their blocks until a
 * later step has it. */
bool tg_finish_step(throng_world *world) {
  world->outputs.size = world->output_data.size = 0;
  for (bool complete = true;; complete &= carry_out_all(world)) {
    size_t total = 0;
    if (!reserve_outputs(world, &total)) return false;
    if (!total) return complete;
  }
}

throng_outputs throng_world_outputs(const throng_world *world) {
  if (!world) return (throng_outputs){0};
  return (throng_outputs){(const throng_output *)world->outputs.data,
                          world->outputs.size / sizeof(throng_output)};
}

/* The end of a step: the blocks' records become outputs, messages, spawns and despawns, in the
   order of their agents. One that there is no room for waits in its block for a later step. */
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

typedef struct {
  throng_world *world;
  uint64_t inbox_limit;
  bool jammed; /* memory ran out, so all messages wait, or else some would overtake others */
  bool told_of_full_inbox;
} Finish;

static const char inbox_is_full[] = "its message waits for a full inbox (backlog_limit)";

static throng_message message_of(const Record *record, const void *payload) {
  const throng_output *output = &record->output;
  return (throng_message){output->event, payload,        record->data_size,
                          output->name,  output->origin, output->source};
}

static void tell_of_full_inbox(Finish *f, const Record *record) {
  const throng_output *sent = &record->output;
  Record notice = {{THRONG_OUTPUT_INBOX_FULL, .agent = sent->agent, .time = sent->time,
                    .other = sent->other, .origin = sent->origin},
                   .data_size = sizeof inbox_is_full};
  if (!f->told_of_full_inbox) tg_publish(f->world, &notice, inbox_is_full);
  f->told_of_full_inbox = true;
}

static bool forward(Finish *f, throng_population *sender, const Record *record,
                    const uint8_t *payload) {
  if (RARELY(f->jammed)) return false;
  throng_message message = message_of(record, payload);
  throng_status status = tg_forward(sender, record->output.other, &message,
                                    record->errand == ADDRESSED, f->inbox_limit);
  if (!RARELY(status)) return true;
  if (status == THRONG_LIMIT) tell_of_full_inbox(f, record);
  f->jammed = status == THRONG_NO_MEMORY;
  return false;
}

/* Spawning may move blocks, so it waits until all are read. Its message waits in its output. */
static bool plan_birth(Finish *f, const Record *record, const uint8_t *data) {
  throng_world *world = f->world;
  Record *birth =
      f->jammed ? NULL : buffer_append(&world->allocator, &world->births, sizeof *birth);
  f->jammed = !birth;
  if (!birth) return false;
  *birth = *record;
  birth->data = world->outputs.size / sizeof(throng_output);
  tg_publish(world, record, data);
  return true;
}

/* If it must wait, it goes back to the block that it came from, which still has its room. */
static void send_first_message(Finish *f, Record birth, throng_agent agent, const void *payload) {
  throng_population *parent = peer_of(&f->world->populations, birth.output.agent);
  throng_message first = message_of(&birth, payload);
  if (!tg_forward(parent, agent, &first, true, ANY_NUMBER)) return;
  f->jammed = true;
  birth.errand = ADDRESSED;
  birth.output.kind = THRONG_OUTPUT_MESSAGE;
  birth.output.other = agent;
  birth.output.target = 0;
  uint8_t *data =
      tg_file_record(&f->world->allocator, block_of(parent, agent_slot(birth.output.agent)), birth);
  if (data && first.size) memcpy(data, payload, first.size);
}

static void give_birth(Finish *f, const Record *birth) {
  throng_output *output = (throng_output *)f->world->outputs.data + birth->data;
  throng_population *population = *population_at(f->world, birth->output.target);
  throng_agent agent = 0;
  f->jammed |= population && tg_spawn(population, 1, &agent) == THRONG_NO_MEMORY;
  if (agent && birth->output.event) send_first_message(f, *birth, agent, output->payload);
  *output = (throng_output){THRONG_OUTPUT_SPAWNED, .agent = output->agent, .time = output->time,
                            .other = agent, .origin = output->origin};
}

/* False if it must wait. */
static bool carry_out(Finish *f, throng_population *population, const Record *record,
                      const uint8_t *data) {
  throng_world *world = f->world;
  if (record->errand == FOR_AGENT && is_key(record->output.other)) {
    tg_publish(world, record, data)->kind = THRONG_OUTPUT_MAIL;
    return true;
  }
  if (record->errand == FOR_AGENT || record->errand == ADDRESSED)
    return forward(f, population, record, data);
  if (record->errand == TO_SPAWN) return plan_birth(f, record, data);
  if (record->errand == FOR_HOST) {
    tg_publish(world, record, data);
    return true;
  }
  throng_population *home = peer_of(&world->populations, record->output.other);
  if (home && !check_agent(&home->roster, record->output.other))
    tg_mark_leaving(home, agent_slot(record->output.other));
  return true;
}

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

/* `waits` has a flag for each record, or is null if none does. */
static void keep_waiting(Block *block, const bool *waits) {
  size_t count = waits ? record_count(block) : 0;
  block->records.size = block->record_data.size = block->record_load = block->shares.size = 0;
  for (size_t i = 0; i < count; i++) {
    if (!waits[i]) continue;
    Record record = ((const Record *)block->records.data)[i];
    const uint8_t *data = block->record_data.data + record.data;
    record.data = block->record_data.size;
    memmove(buffer_take(&block->record_data, round_up(record.data_size, sizeof(uint64_t))), data,
            record.data_size);
    *(Record *)buffer_take(&block->records, sizeof record) = record;
    block->record_load += load_of(&record);
  }
  block->records_waiting = record_count(block);
}

static void carry_out_block(Finish *f, throng_population *population, Block *block) {
  const throng_world *world = f->world;
  const Record *records = (const Record *)block->records.data;
  size_t count = record_count(block);
  Key *order = (Key *)world->sorting.data;
  bool *waits = NULL;
  sort_by_agent(records, count, order);
  for (size_t i = 0; i < count; i++) {
    const Record *record = &records[order[i] >> LANE_BITS];
    fetch_receiver(world, &records[order[MIN(i + FETCH_AHEAD, count - 1)] >> LANE_BITS]);
    if (carry_out(f, population, record, block->record_data.data + record->data)) continue;
    if (!waits) waits = memset(order + count, 0, count);
    waits[record - records] = true;
  }
  keep_waiting(block, waits);
}

/* Steps through every block of the world that has records, other than those found to wait. */
typedef struct {
  throng_population *population;
  uint32_t number, next;
  bool retries; /* even those */
} Cursor;

static Block *next_block(const throng_world *world, Cursor *at) {
  for (;;) {
    while (at->population && at->next < blocks_for(at->population->roster.slot_count)) {
      Block *block = &at->population->roster.blocks[at->next++];
      if (block->records.size && (at->retries || record_count(block) > block->records_waiting))
        return block;
    }
    if (at->number == population_count(world)) return NULL;
    *at = (Cursor){*population_at(world, at->number + 1), at->number + 1, 0, at->retries};
  }
}

static bool reserve_outputs(throng_world *world, Cursor at, size_t *total) {
  size_t largest = 0, data = round_up(sizeof inbox_is_full, sizeof(uint64_t));
  for (const Block *block = next_block(world, &at); block; block = next_block(world, &at)) {
    *total += record_count(block);
    largest = MAX(largest, record_count(block));
    data += block->record_data.size;
  }
  return !*total ||
         (tg_reserve_outputs(world, *total, data) &&
          buffer_reserve(&world->allocator, &world->sorting, 2 * largest * sizeof(size_t)));
}

static bool carry_out_all(Finish *f, Cursor at) {
  throng_world *world = f->world;
  for (Block *block = next_block(world, &at); block; block = next_block(world, &at))
    carry_out_block(f, at.population, block);
  for (size_t done = 0; done < world->births.size; done += sizeof(Record))
    give_birth(f, (const Record *)(world->births.data + done));
  world->births.size = 0;
  bool complete = !f->jammed;
  FOR_EACH_POPULATION (population, world) tg_retire_leaving(population);
  FOR_EACH_POPULATION (population, world) complete &= tg_remove_leaving(population);
  return complete;
}

/* Every agent of the world may write to the same one, several times. */
static uint64_t inbox_limit_of(const throng_world *world) {
  uint64_t limit = world->limits.backlog;
  FOR_EACH_POPULATION (population, world) limit += 4 * (uint64_t)population->roster.slot_count;
  return limit;
}

/* Despawns may leave further records, so it goes on in waves. */
bool tg_finish_step(throng_world *world) {
  Finish f = {world, inbox_limit_of(world)};
  world->outputs.size = world->output_data.size = 0;
  bool complete = true;
  for (Cursor start = {.retries = true};; start.retries = false) {
    size_t total = 0;
    if (!reserve_outputs(world, start, &total)) return false;
    if (!total) return complete;
    complete &= carry_out_all(&f, start);
  }
}

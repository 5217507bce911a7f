/* What a block keeps for the host: logs, traced transitions and messages. */
#include "base/symbols.h"
#include "step/effects.h"

#include <inttypes.h>
#include <stdio.h>

const char *tg_text_of(const Stepper *s, throng_symbol symbol) {
  return symbol_text(s->roster->symbols, symbol);
}

/* Data is kept in whole words, so that payloads are aligned. */
uint8_t *tg_file_record(const throng_allocator *allocator, Block *block, Record record) {
  size_t size = round_up(record.data_size, sizeof(uint64_t));
  if (!buffer_reserve(allocator, &block->records, sizeof record) ||
      !buffer_reserve(allocator, &block->record_data, size + 1))
    return NULL;
  record.data = block->record_data.size;
  block->record_load += load_of(&record);
  *(Record *)buffer_take(&block->records, sizeof record) = record;
  return buffer_take(&block->record_data, size);
}

static bool has_room_for(Stepper *s, const Record *record) {
  if (load_of(record)) return admits(s, s->block->record_load + load_of(record));
  return record->output.kind == THRONG_OUTPUT_STOPPED || record_count(s->block) < ceiling_of(s);
}

uint8_t *tg_record(Stepper *s, uint32_t lane, Record record) {
  record.output.agent = agent_in(s->roster, s->first_slot + lane);
  if (!record.output.origin) record.output.origin = identity_in(s->roster, s->first_slot + lane);
  record.output.time = lane_time(s, lane);
  uint8_t *data =
      has_room_for(s, &record) ? tg_file_record(s->roster->allocator, s->block, record) : NULL;
  s->tally.starved |= !data;
  return data;
}

static const char *format(const Stepper *s, Value value, throng_type type,
                          throng_number_text *room) {
  if (type == THRONG_BOOL) return value.boolean ? "true" : "false";
  if (type == THRONG_AGENT && !value.bits) return "null";
  if (type == THRONG_SYMBOL && tg_text_of(s, value.bits)) return tg_text_of(s, value.bits);
  if (type == THRONG_SYMBOL)
    (void)snprintf(room->text, sizeof room->text, "#%016" PRIx64, value.bits);
  else if (type == THRONG_AGENT)
    (void)snprintf(room->text, sizeof room->text, "agent %" PRIu32, agent_slot(value.bits));
  else
    *room = throng_format_number(tg_convert(value, type, THRONG_F64).f64, type);
  return room->text;
}

/* The line is built at the end of the block's data, where its record will then claim it. */
static bool write_line(Stepper *s, const Op *op, Items one, Evaluator evaluate, size_t *length) {
  Buffer *data = &s->block->record_data;
  size_t start = data->size;
  bool fits = true;
  for (uint32_t i = 0; fits && i < op->index; i++) {
    throng_number_text room;
    Value value = {0};
    memcpy(&value, evaluate(s, op->parts[i], one), op->parts[i]->size);
    const char *text = format(s, value, op->parts[i]->type, &room);
    size_t size = strlen(text);
    size_t total = data->size - start + size;
    fits = total < UINT32_MAX && admits(s, s->block->record_load + total / TEXT_PER_LOAD) &&
           buffer_reserve(s->roster->allocator, data, size + 2 * sizeof(uint64_t));
    if (fits) memcpy(buffer_take(data, size), text, size + 1);
  }
  *length = data->size - start;
  data->size = start;
  return fits;
}

void tg_log(Stepper *s, const Op *op, Items tile, Evaluator evaluate) {
  for (uint32_t i = 0; i < tile.count; i++) {
    size_t length = 0;
    if (!write_line(s, op, (Items){&tile.items[i], 1}, evaluate, &length)) {
      s->tally.starved = true;
      continue;
    }
    Record record = {.output.kind = THRONG_OUTPUT_LOG, .data_size = (uint32_t)length + 1};
    uint8_t *line = tg_record(s, lane_of(tile.items[i]), record);
    if (line) line[length] = '\0';
  }
}

static void record_transition(Stepper *s, const Op *op, uint32_t lane) {
  const throng_chart *chart = s->chart;
  const uint8_t *payload = lane_payload(s, lane);
  throng_event event = op->index ? lane_events(s)[lane] : 0;
  Record record = {.output = {THRONG_OUTPUT_TRANSITION, event, .name = chart->event_names[event],
                              .source = source_in(op->value), .target = target_in(op->value)},
                   .data_size = chart->events[event].payload_size};
  if (event && chart->reads_name)
    memcpy(&record.output.name, payload + chart->payload_size, sizeof(throng_symbol));
  uint8_t *data = tg_record(s, lane, record);
  if (data) memcpy(data, payload, record.data_size);
}

void tg_record_transitions(Stepper *s, const Op *op, Items list) {
  for (uint32_t i = 0; i < list.count; i++) {
    uint32_t lane = lane_of(list.items[i]);
    if (has_bit(s->block->traced, lane)) record_transition(s, op, lane);
  }
}

void tg_record_despawns(Stepper *s, Items tile, const throng_agent *agents) {
  for (uint32_t i = 0; i < tile.count; i++) {
    uint32_t lane = lane_of(tile.items[i]), slot = s->first_slot + lane;
    bool itself = agents[i] == identity_in(s->roster, slot);
    Record record = {.output.other = itself ? agent_in(s->roster, slot) : agents[i],
                     .errand = TO_DESPAWN};
    if (!tg_record(s, lane, record)) tg_doom(s, lane, THRONG_NO_MEMORY);
  }
}

/* Writing the messages that a chart raises and sends. */
#include "base/text.h"
#include "lanes/sizes.h"
#include "step/effects.h"
#include "step/letters.h"

void tg_translate_payload(const throng_event_info *from, const uint8_t *payload,
                          const throng_event_info *to, uint8_t *out) {
  for (uint32_t i = 0; i < from->field_count; i++) {
    const throng_field_info *source = &from->fields[i], *target = tg_field_named(to, source->name);
    if (!target) continue;
    Value value = {0};
    memcpy(&value, payload + source->offset, throng_type_size(source->type));
    value = tg_convert(value, source->type, target->type);
    memcpy(out + target->offset, &value, throng_type_size(target->type));
  }
}

/* A symbol that is no duration is no delay. */
static throng_time delay_of(const Stepper *s, Value value, throng_type type) {
  throng_time delay = 0;
  if (type == THRONG_F64) return tg_round_time(value.f64 * THRONG_SECOND);
  return throng_parse_duration(tg_text_of(s, value.bits), &delay) == THRONG_LIMIT ? INT64_MAX
                                                                                  : delay;
}

/* A tile's letters while they are written, with payloads in the layout of the send. */
typedef struct {
  uint8_t *bytes;
  size_t stride;
} Drafts;

ALWAYS_INLINE void fill_sized(Drafts drafts, size_t offset, const uint8_t *values, size_t count,
                              size_t size) {
  for (size_t i = 0; i < count; i++)
    memcpy(drafts.bytes + i * drafts.stride + offset, values + i * size, size);
}

static void fill(Stepper *s, Drafts drafts, size_t offset, const Expr *expr, Items tile,
                 Evaluator evaluate) {
  const uint8_t *values = expr ? evaluate(s, expr, tile) : NULL;
  if (expr) WITH_SIZE(expr->size, fill_sized(drafts, offset, values, tile.count, SIZE))
}

static void fill_fields(Stepper *s, Drafts drafts, size_t offset, const Send *send, Items tile,
                        Evaluator evaluate) {
  for (uint32_t i = 0; i < send->layout->field_count; i++)
    fill(s, drafts, offset + send->layout->fields[i].offset, send->values[i], tile, evaluate);
}

/* Most messages to others have a fixed event and no delay, so they are written where they stay. */
static void send_all_away(Stepper *s, const Send *send, Items tile, Evaluator evaluate) {
  Block *block = s->block;
  Drafts records = {.stride = sizeof(Record)},
         payloads = {.stride = round_up(send->layout->payload_size, sizeof(uint64_t))};
  if (!admits(s, block->record_load + tile.count) ||
      !buffer_reserve(s->roster->allocator, &block->records, tile.count * records.stride) ||
      !buffer_reserve(s->roster->allocator, &block->record_data,
                      tile.count * payloads.stride + 1)) {
    for (size_t i = 0; i < tile.count; i++) tg_doom(s, lane_of(tile.items[i]), THRONG_NO_MEMORY);
    return;
  }
  block->record_load += tile.count;
  Record model = {{THRONG_OUTPUT_MESSAGE, send->event, .name = s->chart->event_names[send->event]},
                  block->record_data.size,
                  send->layout->payload_size,
                  send->destination == TO_AGENT ? FOR_AGENT : FOR_HOST};
  records.bytes = buffer_take(&block->records, tile.count * records.stride);
  payloads.bytes = memset(buffer_take(&block->record_data, tile.count * payloads.stride), 0,
                          tile.count * payloads.stride);
  for (size_t i = 0; i < tile.count; i++) {
    Record *record = (Record *)records.bytes + i;
    *record = model;
    record->output.agent = agent_in(s->roster, s->first_slot + lane_of(tile.items[i]));
    record->output.origin = identity_in(s->roster, s->first_slot + lane_of(tile.items[i]));
    record->output.time = lane_time(s, lane_of(tile.items[i]));
    record->data += i * payloads.stride;
  }
  fill(s, records, offsetof(Record, output.other), send->receiver, tile, evaluate);
  fill_fields(s, payloads, 0, send, tile, evaluate);
}

static void write_drafts(Stepper *s, const Send *send, Items tile, Evaluator evaluate,
                         Drafts drafts) {
  Letter blank = {.deadline = send->fixed_delay,
                  .name = s->chart->event_names[send->event],
                  .id = send->id,
                  .destination = (uint8_t)send->destination,
                  .event = (uint16_t)send->event,
                  .words = letter_words(s->plan)};
  if (drafts.stride > sizeof blank) memset(drafts.bytes, 0, tile.count * drafts.stride);
  for (size_t i = 0; i < tile.count; i++)
    memcpy(drafts.bytes + i * drafts.stride, &blank, sizeof blank);
  fill(s, drafts, offsetof(Letter, name), send->name, tile, evaluate);
  fill(s, drafts, offsetof(Letter, receiver), send->receiver, tile, evaluate);
  fill(s, drafts, offsetof(Letter, deadline), send->delay, tile, evaluate);
  fill_fields(s, drafts, offsetof(Letter, payload), send, tile, evaluate);
}

static void resolve_name(const Stepper *s, const Send *send, Letter *letter) {
  uint8_t payload[MAX_PAYLOAD] = {0};
  const char *name = tg_text_of(s, letter->name);
  letter->event = (uint16_t)throng_find_event(s->chart, name ? name : "*");
  tg_translate_payload(send->layout, letter->payload, &s->chart->events[letter->event], payload);
  memcpy(letter->payload, payload, s->chart->payload_size);
}

void tg_send(Stepper *s, const Send *send, Items tile, Evaluator evaluate) {
  if (send->destination >= TO_HOST && !send->name && !send->delay && !send->fixed_delay) {
    send_all_away(s, send, tile, evaluate);
    return;
  }
  if (send->destination != TO_INTERNAL) touch(s, s->chart->sends_store, tile.count);
  uint8_t *top = s->stack;
  size_t payload_size = MAX(send->layout->payload_size, s->plan->payload_stride);
  Drafts drafts = {.stride = sizeof(Letter) + round_up(payload_size, 8)};
  drafts.bytes = borrow_bytes(s, tile.count * drafts.stride);
  write_drafts(s, send, tile, evaluate, drafts);
  for (size_t i = 0; i < tile.count; i++) {
    Letter *letter = (Letter *)(drafts.bytes + i * drafts.stride);
    if (send->name) resolve_name(s, send, letter);
    if (send->delay)
      letter->deadline = delay_of(s, (Value){(uint64_t)letter->deadline}, send->delay->type);
    uint32_t lane = lane_of(tile.items[i]);
    throng_agent origin =
        send->destination == TO_SELF ? identity_in(s->roster, s->first_slot + lane) : 0;
    write_trailer(s->roster, letter->payload, letter->event, (Trailer){letter->name, origin});
    throng_status status = tg_post_letter(s, lane, letter);
    if (RARELY(status)) tg_doom(s, lane, status);
  }
  s->stack = top;
}

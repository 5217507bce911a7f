/* The loops over an array of the host's messages. */
#include "world/route.h"

#include "lanes/sizes.h"

#include <string.h>

/* What the loop is specialised on, so that the usual batches get a loop with no choices in it. */
typedef struct {
  bool by_handle, mapped, has_trailer;
  size_t event_size, payload_size, field_count;
  bool one_field; /* the chart has no other, so an event that lacks it has no payload to spoil */
} Shape;

ALWAYS_INLINE uint64_t read_number(throng_view view, size_t index, size_t size) {
  uint64_t number = 0;
  WITH_SIZE(size, memcpy(&number, (const uint8_t *)view.first + index * view.stride, MIN(SIZE, 8)))
  return number;
}

/* A local copy of all that the loop reads, since the compiler must assume that a write to an inbox
   may change anything else. Its views move along as the loop does. */
typedef struct {
  throng_view addresses, events, first_values;
  const throng_event *event_map;
  size_t event_count;
  uint32_t slot_count;
} Source;

ALWAYS_INLINE void advance(Source *source, size_t count) {
  throng_view *views[] = {&source->addresses, &source->events, &source->first_values};
  for (size_t i = 0; i < LENGTH(views); i++)
    views[i]->first = (const uint8_t *)views[i]->first + count * views[i]->stride;
}

ALWAYS_INLINE Source source_of(const throng_population *population, const throng_batch *batch,
                               Shape shape) {
  return (Source){shape.by_handle ? batch->agents : batch->slots,
                  batch->events,
                  shape.field_count ? batch->fields->values : batch->events,
                  batch->event_map,
                  shape.mapped ? batch->event_map_count : population->roster.chart->about.events,
                  population->roster.slot_count};
}

ALWAYS_INLINE throng_status read_message(const Roster *roster, const Source *source, Shape shape,
                                         throng_event *event, uint32_t *slot) {
  size_t number = read_number(source->events, 0, shape.event_size);
  if (RARELY((shape.mapped ? number : number - 1) >= source->event_count)) return THRONG_BAD_ID;
  *event = shape.mapped ? source->event_map[number] : (throng_event)number;
  if (shape.by_handle) {
    throng_agent agent = read_number(source->addresses, 0, sizeof agent);
    *slot = agent_slot(agent);
    return check_agent(roster, agent);
  }
  *slot = (uint32_t)read_number(source->addresses, 0, sizeof *slot);
  return RARELY(*slot >= source->slot_count) ? THRONG_BAD_AGENT : THRONG_OK;
}

/* A field that the event lacks is written aside, which needs no branch. */
ALWAYS_INLINE void write_payload(const Roster *roster, const throng_batch *batch, size_t index,
                                 Shape shape, throng_event event, uint8_t *payload) {
  WITH_PAYLOAD_SIZE(shape.payload_size, memset(payload, 0, SIZE))
  for (const throng_field_view *field = batch->fields;
       shape.field_count && field < batch->fields + shape.field_count; field++) {
    size_t offset = roster->chart->fields[field->field].offsets[event];
    uint8_t aside[sizeof(Value)], *places[] = {aside, payload + offset};
    const uint8_t *value = (const uint8_t *)field->values.first + index * field->values.stride;
    WITH_SIZE(field->values.size,
              memcpy(places[offset < shape.payload_size], value, MIN(SIZE, sizeof aside)))
  }
  if (shape.has_trailer) write_trailer(roster, payload, event, (Trailer){0});
}

/* It goes on from `progress`. At a full inbox it stops and returns that, since a call in the loop
 * would cost it half its registers. */
ALWAYS_INLINE Buffer *route(const throng_population *population, const throng_batch *batch,
                            Buffer *inboxes, Shape shape, Progress *progress) {
  const size_t envelope = shape.has_trailer ? envelope_size(population->roster.plan)
                                            : sizeof(Item) + shape.payload_size;
  Source source = source_of(population, batch, shape);
  advance(&source, progress->sent);
  for (size_t left = batch->count - progress->sent; left; left--, advance(&source, 1)) {
    uint32_t event = 0, slot = 0;
    throng_status status = read_message(&population->roster, &source, shape, &event, &slot);
    if (RARELY(status == THRONG_DESPAWNED)) {
      progress->undeliverable++;
      continue;
    }
    Buffer *inbox = RARELY(status) ? NULL : &inboxes[slot / BLOCK_LANES];
    if (RARELY(status || inbox->size + envelope > inbox->capacity)) {
      *progress = (Progress){batch->count - left, progress->undeliverable, status};
      return inbox;
    }
    uint8_t *payload = (uint8_t *)buffer_take(inbox, envelope) + sizeof(Item);
    Item header = make_item(slot % BLOCK_LANES, event);
    PREFETCH(payload + (size_t)2 * CACHE_LINE);
    memcpy(payload - sizeof header, &header, sizeof header);
    if (shape.one_field)
      memcpy(payload, source.first_values.first, shape.payload_size);
    else
      write_payload(&population->roster, batch, batch->count - left, shape, event, payload);
  }
  progress->sent = batch->count;
  return NULL;
}

typedef Buffer *Router(const throng_population *population, const throng_batch *batch,
                       Buffer *inboxes, Progress *progress);

ALWAYS_INLINE Shape shape_of(const throng_population *population, const throng_batch *batch,
                             bool by_handle, bool mapped) {
  const throng_chart *chart = population->roster.chart;
  bool has_trailer = population->roster.plan->payload_stride > chart->payload_size;
  return (Shape){by_handle,         mapped, has_trailer, batch->events.size, chart->payload_size,
                 batch->field_count};
}

/* Each loop is a function of its own. Together in one, they would be short of registers. */
#define ROUTER(name, shape) \
  static Buffer *name(const throng_population *population, const throng_batch *batch, \
                      Buffer *inboxes, Progress *progress) { \
    return route(population, batch, inboxes, shape, progress); \
  }

enum { BARE, SMALL, ANY, PAYLOAD_KINDS };

#define ROUTERS(name, by_handle, mapped) \
  ROUTER(name##_bare, ((Shape){by_handle, mapped, false, 4, 0, 0})) \
  ROUTER(name##_small, ((Shape){by_handle, mapped, false, 4, 4, 1, true})) \
  ROUTER(name##_any, shape_of(population, batch, by_handle, mapped)) \
  static Router *const name[PAYLOAD_KINDS] = {name##_bare, name##_small, name##_any};

ROUTERS(by_slot, false, false)
ROUTERS(by_slot_mapped, false, true)
ROUTERS(by_handle, true, false)
ROUTERS(by_handle_mapped, true, true)

static Router *router_for(const throng_population *population, const throng_batch *batch) {
  Shape shape = shape_of(population, batch, batch->agents.first, batch->event_map);
  Router *const *routers = shape.by_handle ? shape.mapped ? by_handle_mapped : by_handle
                           : shape.mapped  ? by_slot_mapped
                                           : by_slot;
  if (shape.has_trailer || shape.event_size != 4) return routers[ANY];
  if (!shape.payload_size) return routers[BARE];
  bool is_small = population->roster.chart->field_count == 1 && shape.field_count == 1 &&
                  batch->fields->values.size == 4;
  return routers[is_small ? SMALL : ANY];
}

Progress tg_route(const throng_population *population, const throng_batch *batch, Buffer *inboxes) {
  Router *router = router_for(population, batch);
  Progress progress = {0};
  for (Buffer *full; (full = router(population, batch, inboxes, &progress));)
    if (!tg_buffer_grow(population->roster.allocator, full, envelope_size(population->roster.plan)))
      return (Progress){progress.sent, 0, THRONG_NO_MEMORY};
  if (progress.status) progress.undeliverable = 0;
  return progress;
}

ALWAYS_INLINE throng_status measure(const throng_population *population, const throng_batch *batch,
                                    Buffer *sizes, Shape shape) {
  Source source = source_of(population, batch, shape);
  const size_t envelope = envelope_size(population->roster.plan);
  for (size_t left = batch->count; left; left--, advance(&source, 1)) {
    uint32_t event = 0, slot = 0;
    throng_status status = read_message(&population->roster, &source, shape, &event, &slot);
    if (RARELY(status && status != THRONG_DESPAWNED)) return status;
    if (!status) sizes[slot / BLOCK_LANES].capacity += envelope;
  }
  return THRONG_OK;
}

throng_status tg_measure(const throng_population *population, const throng_batch *batch,
                         Buffer *sizes) {
  Shape shape = {batch->agents.first != NULL, batch->event_map != NULL,
                 .event_size = batch->events.size};
  if (!shape.by_handle && shape.event_size == 4)
    return measure(population, batch, sizes, (Shape){false, shape.mapped, .event_size = 4});
  return measure(population, batch, sizes, shape);
}

void tg_take_back(const throng_population *population, const throng_batch *batch, Buffer *inboxes,
                  size_t sent) {
  for (size_t i = 0; i < sent; i++) {
    throng_agent agent = batch->agents.first ? read_number(batch->agents, i, sizeof agent) : 0;
    if (agent && check_agent(&population->roster, agent)) continue;
    uint32_t slot = agent ? agent_slot(agent) : (uint32_t)read_number(batch->slots, i, sizeof slot);
    inboxes[slot / BLOCK_LANES].size -= envelope_size(population->roster.plan);
  }
}

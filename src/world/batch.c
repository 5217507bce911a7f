/* Sending an array of messages. One thread routes it in one pass, and takes it back if a message is
   bad. Several first measure their parts, so that each can write its own stretch of every inbox. */
#include "world/route.h"

enum { SHARED_FROM = 16384, MOST_FIELDS = 64 };

static throng_status check_fields(const throng_chart *chart, const throng_batch *batch) {
  if (batch->field_count && !batch->fields) return THRONG_BAD_ARGUMENT;
  for (size_t i = 0; i < batch->field_count; i++) {
    const throng_field_view *view = &batch->fields[i];
    if (!view->field || view->field > chart->field_count) return THRONG_BAD_ID;
    if (!view->values.first ||
        view->values.size != throng_type_size(chart->fields[view->field].type))
      return THRONG_BAD_ARGUMENT;
  }
  return THRONG_OK;
}

static throng_status check_batch(const throng_chart *chart, const throng_batch *batch) {
  size_t event_size = batch->events.size;
  bool addressed = batch->agents.first
                       ? batch->agents.size == sizeof(throng_agent) && !batch->slots.first
                       : batch->slots.first && batch->slots.size == sizeof(uint32_t);
  bool has_events = batch->events.first
                        ? !batch->event && (event_size == 1 || event_size == 2 || event_size == 4)
                        : !batch->event_map;
  if (!addressed || !has_events) return THRONG_BAD_ARGUMENT;
  for (size_t i = 0; batch->event_map && i < batch->event_map_count; i++)
    if (batch->event_map[i] > chart->about.events) return THRONG_BAD_ID;
  return check_fields(chart, batch);
}

static throng_batch with_events(const throng_batch *batch) {
  throng_batch whole = *batch;
  if (!whole.events.first) whole.events = (throng_view){&batch->event, 0, sizeof batch->event};
  return whole;
}

throng_status tg_send_batch(const throng_population *population, Buffer *inboxes,
                            const throng_batch *batch, uint64_t *undeliverable) {
  if (!batch || !batch->count) return batch ? THRONG_OK : THRONG_BAD_ARGUMENT;
  throng_status status = check_batch(population->roster.chart, batch);
  if (status) return status;
  throng_batch whole = with_events(batch);
  Progress progress;
  IN_ZONE(population->roster.profiler, THRONG_ZONE_ROUTE,
          progress = tg_route(population, &whole, inboxes));
  if (progress.status) tg_take_back(population, &whole, inboxes, progress.sent);
  *undeliverable += progress.undeliverable;
  return progress.status;
}

/* One thread's part of a batch. */
typedef struct {
  _Alignas(CACHE_LINE) Progress progress;
  Buffer stretches[]; /* by block */
} Part;

typedef struct {
  const throng_population *population;
  throng_batch batch;
  size_t part_size;
  bool measured;
} Routing;

static size_t part_size(uint32_t blocks) {
  return round_up(sizeof(Part) + blocks * sizeof(Buffer), CACHE_LINE);
}

bool tg_reserve_routing(throng_world *world, uint32_t blocks) {
  return world->threads == 1 ||
         buffer_reserve(&world->allocator, &world->routing, world->threads * part_size(blocks));
}

static Part *part_at(const Routing *routing, uint32_t index) {
  return (Part *)(routing->population->world->routing.data + index * routing->part_size);
}

static void skip(throng_view *view, size_t count) {
  if (view->first) view->first = (const uint8_t *)view->first + count * view->stride;
}

static void route_part(void *argument, uint32_t index) {
  const Routing *routing = argument;
  const throng_population *population = routing->population;
  throng_batch batch = routing->batch;
  throng_field_view fields[MOST_FIELDS];
  size_t each = (batch.count + population->world->threads - 1) / population->world->threads,
         first = index * each;
  batch.count = MIN(each, batch.count - MIN(first, batch.count));
  skip(&batch.agents, first), skip(&batch.slots, first), skip(&batch.events, first);
  for (size_t i = 0; i < batch.field_count; i++) {
    fields[i] = batch.fields[i];
    skip(&fields[i].values, first);
  }
  batch.fields = fields;
  Part *part = part_at(routing, index);
  begin_zone(population->roster.profiler, THRONG_ZONE_ROUTE);
  if (routing->measured) {
    part->progress = tg_route(population, &batch, part->stretches);
  } else {
    memset(part, 0, routing->part_size);
    part->progress.status = tg_measure(population, &batch, part->stretches);
  }
  end_zone(population->roster.profiler, THRONG_ZONE_ROUTE);
}

static bool allot_stretches(const Routing *routing, uint32_t block) {
  const throng_population *population = routing->population;
  Buffer *inbox = &population->roster.inboxes[block];
  size_t total = 0;
  for (uint32_t i = 0; i < population->world->threads; i++)
    total += part_at(routing, i)->stretches[block].capacity;
  if (!total) return true;
  if (!buffer_reserve(population->roster.allocator, inbox, total)) return false;
  uint8_t *next = inbox->data + inbox->size;
  for (uint32_t i = 0; i < population->world->threads; i++) {
    part_at(routing, i)->stretches[block].data = next;
    next += part_at(routing, i)->stretches[block].capacity;
  }
  return true;
}

static throng_status send_on_all_threads(throng_population *population, const throng_batch *batch) {
  throng_world *world = population->world;
  uint32_t blocks = blocks_for(population->roster.slot_count);
  Routing routing = {population, with_events(batch), part_size(blocks)};
  if (!tg_reserve_routing(world, blocks)) return THRONG_NO_MEMORY;
  tg_on_all_threads(world, route_part, &routing);
  for (uint32_t i = 0; i < world->threads; i++)
    if (part_at(&routing, i)->progress.status) return part_at(&routing, i)->progress.status;
  for (uint32_t block = 0; block < blocks; block++)
    if (!allot_stretches(&routing, block)) return THRONG_NO_MEMORY;
  routing.measured = true;
  tg_on_all_threads(world, route_part, &routing);
  for (uint32_t i = 0; i < world->threads; i++) {
    population->stats.undeliverable += part_at(&routing, i)->progress.undeliverable;
    for (uint32_t block = 0; block < blocks; block++)
      population->roster.inboxes[block].size += part_at(&routing, i)->stretches[block].size;
  }
  return THRONG_OK;
}

static throng_status send_batch(throng_population *population, const throng_batch *batch) {
  if (population->world->threads == 1 || batch->count < SHARED_FROM ||
      batch->field_count > MOST_FIELDS)
    return tg_send_batch(population, population->roster.inboxes, batch,
                         &population->stats.undeliverable);
  throng_status status = check_batch(population->roster.chart, batch);
  return status ? status : send_on_all_threads(population, batch);
}

throng_status throng_send_batch(throng_population *population, const throng_batch *batch) {
  throng_status status = batch ? check_writable(population, 0) : THRONG_BAD_ARGUMENT;
  if (status) return status;
  population->world->busy = true; /* for the host's profiler and scheduler */
  status = send_batch(population, batch);
  population->world->busy = false;
  return status;
}

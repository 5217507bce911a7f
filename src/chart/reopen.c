/* A chart keeps a copy of its builder, from which it can be opened again. */
#include "chart/builder.h"

#include "base/text.h"
#include "chart/chart.h"

typedef struct {
  throng_builder *to;
  const throng_builder *from;
  const throng_chart *built; /* from it; may be null */
} Copying;

#define COPY_LIST(to, from, list) \
  ((to)->list.items = tg_arena_copy(&(to)->arena, (from)->list.items, (from)->list.count, \
                                    sizeof(from)->list.items[0]), \
   (to)->list.count = (to)->list.capacity = (from)->list.count)

static void copy_states(throng_builder *to, const throng_builder *from) {
  COPY_LIST(to, from, states);
  for (throng_state id = 1; id <= to->states.count; id++) {
    StatePart *state = state_part(to, id);
    tg_own_state(to, &state->desc);
    tg_own_params(to, &state->params, state->desc.where);
    state->params_used = NULL; /* its subchart has ended */
  }
}

static void copy_events(throng_builder *to, const throng_builder *from) {
  COPY_LIST(to, from, events);
  for (uint32_t i = 0; i < to->events.count; i++) tg_own_event(to, &to->events.items[i].desc);
  for (size_t i = 0; i < from->event_ids.capacity; i++) {
    const MapEntry *entry = &from->event_ids.entries[i];
    if (entry->key)
      tg_map_entry(&to->arena, &to->event_ids, entry->key, entry->size)->id = entry->id;
  }
}

/* A made-up name comes from an id, which edits change. Keeping it lets agents stay in the state. */
static void keep_made_up_names(throng_builder *to, const throng_chart *built) {
  for (throng_state id = 1; id <= to->states.count; id++) {
    StatePart *state = state_part(to, id);
    if (!is_blank(state->desc.name)) continue;
    state->desc.name = tg_arena_text(&to->arena, built->states[id].about.name);
    state->desc.global_name = state->subchart != 0;
  }
}

static void copy_parts(void *context) {
  const Copying *copying = context;
  throng_builder *to = copying->to;
  const throng_builder *from = copying->from;
  to->calls = from->calls;
  to->chart = from->chart;
  tg_own_chart(to, &to->chart);
  copy_states(to, from);
  if (copying->built) keep_made_up_names(to, copying->built);
  copy_events(to, from);
  COPY_LIST(to, from, columns);
  for (uint32_t i = 0; i < to->columns.count; i++) tg_own_column(to, &to->columns.items[i].desc);
  COPY_LIST(to, from, transitions);
  for (uint32_t i = 0; i < to->transitions.count; i++)
    tg_own_transition(to, &to->transitions.items[i].desc);
  for (uint32_t i = 0; i < from->files.count; i++)
    PUSH(&to->arena, to->files, tg_arena_text(&to->arena, from->files.items[i]));
}

static throng_builder *copy(const throng_builder *from, const throng_chart *built,
                            const throng_allocator *allocator) {
  throng_builder *to = throng_builder_create(allocator);
  if (to && tg_try(&to->arena, NULL, copy_parts, &(Copying){to, from, built})) return to;
  throng_builder_destroy(to);
  return NULL;
}

throng_builder *tg_copy_builder(const throng_builder *builder) {
  return copy(builder, NULL, &builder->arena.allocator);
}

throng_builder *throng_reopen(const throng_chart *chart, const throng_allocator *allocator) {
  return chart ? copy(chart->source, chart, allocator) : NULL;
}

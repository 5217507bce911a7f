/* What the host may ask about a chart's structure. */
#include "chart/compiler.h"

#include <string.h>

static throng_ids view_of(Ids ids) { return (throng_ids){ids.items, ids.count}; }

static void describe_transitions(Compiler *c, Ids *by_source) {
  throng_chart *chart = c->chart;
  chart->transition_infos = NEW(&chart->arena, throng_transition_info, chart->about.transitions);
  for (uint32_t i = 0; i < chart->transitions.count; i++) {
    const Transition *half = &chart->transitions.items[i];
    if (half->defers) chart->states[half->source].about.deferred = view_of(half->events);
    if (!half->id) continue;
    throng_transition_info *about = &chart->transition_infos[half->id - 1];
    if (half->cause == ON_EVENT) about->events = view_of(half->events);
    if (half->starts_timer) continue;
    about->source = half->source;
    about->timer = half->timer;
    about->targets = view_of(half->targets);
    about->desc = &chart->source->transitions.items[half->id - 1].desc;
    PUSH(&chart->arena, by_source[half->source], half->id);
  }
}

typedef LIST(throng_param) Params;

/* One parameter may set several local columns of the same name. */
static void note_param(Compiler *c, Params *params, const throng_column_desc *column) {
  tg_spend(&c->scratch, UINT64_C(10) * params->count);
  for (uint32_t i = 0; i < params->count; i++)
    if (!strcmp(params->items[i].name, column->name)) return;
  PUSH(&c->chart->arena, *params, (throng_param){column->name, column->initial, column->where});
}

static void describe_columns(Compiler *c, Params *by_subchart) {
  for (throng_column id = 1; id <= c->chart->about.columns; id++) {
    const ColumnPart *part = &c->chart->source->columns.items[id - 1];
    if (part->part_of) continue;
    throng_column_info *about = &c->chart->columns[id];
    about->desc = &part->desc;
    about->from_param = part->initial_in != part->subchart && !is_blank(part->desc.initial);
    if (about->from_param) note_param(c, &by_subchart[part->subchart], about->desc);
  }
}

/* A removed part leaves a gap, whose id is 0. */
static throng_part *parts_by_call(Compiler *c) {
  const throng_builder *source = c->chart->source;
  throng_part *parts = NEW(&c->chart->arena, throng_part, source->calls + 1);
  for (uint32_t i = 0; i < source->events.count; i++)
    parts[source->events.items[i].call] = (throng_part){THRONG_PART_EVENT, i + 1};
  for (uint32_t i = 0; i < source->columns.count; i++)
    if (!source->columns.items[i].part_of)
      parts[source->columns.items[i].call] = (throng_part){THRONG_PART_COLUMN, i + 1};
  for (uint32_t i = 0; i < source->transitions.count; i++)
    parts[source->transitions.items[i].call] = (throng_part){THRONG_PART_TRANSITION, i + 1};
  for (uint32_t i = 0; i < source->states.count; i++)
    parts[source->states.items[i].call] = (throng_part){THRONG_PART_STATE, i + 1};
  return parts;
}

static void list_parts(Compiler *c) {
  throng_chart *chart = c->chart;
  throng_part *parts = parts_by_call(c);
  throng_state open = 0;
  for (uint32_t call = 1; call <= chart->source->calls; call++) {
    throng_part part = parts[call];
    if (!part.id) continue;
    while (open && state_part(chart->source, open)->last_call < call)
      open = state_part(chart->source, open)->outer;
    part.subchart = open;
    parts[chart->about.part_count++] = part;
    if (part.kind == THRONG_PART_STATE && chart->states[part.id].about.is_subchart) open = part.id;
  }
  chart->about.parts = parts;
}

static void sign(uint64_t *signature, const char *name, uint64_t detail) {
  *signature = (*signature ^ throng_symbol_of(name)) * UINT64_C(0x9e3779b97f4a7c15) + detail;
  *signature ^= *signature >> 29;
}

/* Callees are bound by name, so their order does not count. */
static uint64_t signature_of(const throng_chart *chart) {
  uint64_t signature = 0;
  for (uint32_t i = 0; i < chart->callees.count; i++)
    signature += throng_symbol_of(chart->callees.items[i].name) + chart->callees.items[i].is_guard;
  for (throng_state id = 1; id <= chart->about.states; id++)
    sign(&signature, chart->states[id].about.name, 0);
  for (throng_column id = 1; id <= chart->about.columns; id++)
    sign(&signature, chart->columns[id].name, chart->columns[id].type);
  for (throng_event id = 1; id <= chart->about.events; id++) {
    const throng_event_info *event = &chart->events[id];
    sign(&signature, event->name, (uint64_t)(event->field_count + 1) << 48);
    for (uint32_t i = 0; i < event->field_count; i++)
      sign(&signature, event->fields[i].name,
           (uint64_t)event->fields[i].id << 8 | event->fields[i].type);
  }
  return signature;
}

void tg_describe_parts(Compiler *c) {
  throng_chart *chart = c->chart;
  chart->source = tg_copy_builder(c->builder);
  if (!chart->source) tg_abandon(&chart->arena);
  Ids *transitions = NEW(&c->scratch, Ids, chart->about.states + 1);
  Ids *children = NEW(&c->scratch, Ids, chart->about.states + 1);
  Params *params = NEW(&c->scratch, Params, chart->about.states + 1);
  describe_transitions(c, transitions);
  describe_columns(c, params);
  for (uint32_t i = 0; i < chart->source->events.count; i++)
    chart->events[i + 1].desc = &chart->source->events.items[i].desc;
  for (throng_state id = 1; id <= chart->about.states; id++)
    PUSH(&chart->arena, children[chart->states[id].about.parent], id);
  for (throng_state id = ROOT; id <= chart->about.states; id++) {
    throng_state_info *about = &chart->states[id].about;
    about->children = view_of(children[id]);
    about->initial = view_of(chart->states[id].initial);
    about->own_transitions = view_of(transitions[id]);
    if (id == ROOT) continue;
    about->desc = &state_part(chart->source, id)->desc;
    about->is_subchart = state_part(chart->source, id)->subchart == id;
    about->params = (throng_params){params[id].items, params[id].count};
  }
  list_parts(c);
  chart->about.signature = signature_of(chart);
  const throng_state_info *top = &chart->states[ROOT].about;
  chart->about.children = top->children;
  chart->about.initial = top->initial;
  chart->about.own_transitions = top->own_transitions;
  chart->about.desc = &chart->source->chart;
}

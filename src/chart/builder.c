/* Collects descriptors. All checks that need the whole chart wait for the compiler. */
#include "chart/builder.h"

#include "base/memory.h"
#include "base/text.h"
#include "lanes/operators.h"

#include <string.h>

throng_builder *throng_builder_create(const throng_allocator *allocator) {
  throng_allocator chosen;
  if (!tg_choose_allocator(allocator, &chosen)) return NULL;
  throng_builder *builder = tg_allocate(&chosen, sizeof *builder);
  if (!builder) return NULL;
  builder->budget = builder_budget();
  builder->arena = (Arena){chosen, &builder->budget};
  return builder;
}

void throng_builder_destroy(throng_builder *builder) {
  if (!builder) return;
  throng_allocator allocator = builder->arena.allocator;
  tg_arena_release(&builder->arena);
  tg_release(&allocator, builder, sizeof *builder);
}

void tg_amend(throng_builder *builder, void (*work)(void *), void *context) {
  if (tg_try(&builder->arena, NULL, work, context)) return;
  builder->incomplete = true;
  if (builder->budget.outcome && !builder->refusal.problem)
    tg_note_limit(builder, (throng_location){throng_builder_file(builder, 0)},
                  "the chart is too large: reading it takes more than %d MiB", MAX_BUILDER_MIB);
}

static void check_count(throng_builder *builder, uint32_t count, uint32_t limit, const char *parts,
                        throng_location where) {
  if (count <= limit) return;
  tg_note_limit(builder, where, "the chart has more than %u %s", limit, parts);
  tg_abandon(&builder->arena);
}

typedef struct {
  throng_builder *builder;
  size_t size;
  void *memory;
} Allocation;

static void allocate(void *context) {
  Allocation *allocation = context;
  allocation->memory = tg_arena_allocate(&allocation->builder->arena, allocation->size, 1);
}

void *throng_builder_allocate(throng_builder *builder, size_t size) {
  Allocation allocation = {builder, size, NULL};
  if (builder && !builder->refusal.problem) tg_amend(builder, allocate, &allocation);
  return allocation.memory;
}

/* Adds a part, and returns its id. */
typedef uint32_t (*Keeper)(throng_builder *builder, const void *desc);

typedef struct {
  throng_builder *builder;
  Keeper keep;
  const void *desc;
  uint32_t id;
} Addition;

static void run_keeper(void *context) {
  Addition *addition = context;
  addition->id = addition->keep(addition->builder, addition->desc);
}

static uint32_t add(throng_builder *builder, Keeper keep, const void *desc) {
  if (!builder || builder->incomplete) return 0;
  Addition addition = {builder, keep, desc, 0};
  if (!desc)
    tg_complain(builder, THRONG_PROBLEM_STRUCTURE, (throng_location){0}, "a descriptor is null");
  else
    tg_amend(builder, run_keeper, &addition);
  return addition.id;
}

bool tg_knows_state(throng_builder *builder, throng_state state, throng_location where) {
  if (state > builder->states.count)
    tg_complain(builder, THRONG_PROBLEM_UNKNOWN, where, "no state has the id %u", state);
  return state <= builder->states.count;
}

static const char *qualified(throng_builder *builder, const char *name) {
  if (!builder->subchart || is_blank(name)) return name;
  return tg_arena_join(&builder->arena, state_part(builder, builder->subchart)->desc.name, name);
}

static uint32_t keep_chart(throng_builder *builder, const void *desc) {
  throng_chart_desc chart = *(const throng_chart_desc *)desc;
  tg_own_chart(builder, &chart);
  if (builder->subchart) {
    state_part(builder, builder->subchart)->desc.initial = chart.initial;
    state_part(builder, builder->subchart)->desc.initial_actions = chart.initial_actions;
  } else {
    builder->chart = chart;
  }
  return 0;
}

static void apply_params(const StatePart *subchart, ColumnPart *column) {
  for (size_t i = 0; column->desc.name && i < subchart->params.count; i++) {
    const throng_param *param = &subchart->params.items[i];
    if (!param->name || strcmp(param->name, column->desc.name) != 0) continue;
    column->desc.initial = param->expr;
    column->desc.where = place_or(param->where, subchart->desc.where);
    column->initial_in = subchart->outer;
    subchart->params_used[i] = true;
    return;
  }
}

static uint32_t keep_column(throng_builder *builder, const void *desc) {
  ColumnPart column = {*(const throng_column_desc *)desc, builder->subchart, builder->subchart};
  if (!tg_knows_state(builder, column.desc.local_to, column.desc.where)) return 0;
  check_count(builder, builder->columns.count + 1 + dimensions_of(column.desc.type), MAX_COLUMNS,
              "columns", column.desc.where);
  tg_own_column(builder, &column.desc);
  if (builder->subchart) apply_params(state_part(builder, builder->subchart), &column);
  column.call = ++builder->calls;
  PUSH(&builder->arena, builder->columns, column);
  column.part_of = builder->columns.count;
  for (uint32_t i = 0; i < dimensions_of(column.desc.type); i++)
    PUSH(&builder->arena, builder->columns, column);
  return column.part_of;
}

static bool same_fields(throng_fields a, throng_fields b) {
  bool same = a.count == b.count;
  for (size_t i = 0; same && i < a.count; i++)
    same = a.items[i].type == b.items[i].type &&
           throng_symbol_of(a.items[i].name) == throng_symbol_of(b.items[i].name);
  return same;
}

/* Each copy of a subchart declares the events that it shares, and so may the chart around them. */
static uint32_t keep_event(throng_builder *builder, const void *desc) {
  throng_event_desc event = *(const throng_event_desc *)desc;
  tg_own_event(builder, &event);
  if (event.local) event.name = qualified(builder, event.name);
  tg_check_length(builder, event.name, event.where);
  uint64_t key[] = {throng_symbol_of(event.name), builder->subchart != 0};
  throng_event earlier = map_id(&builder->event_ids, (uint64_t[]){key[0], true}, sizeof key);
  if (!earlier && builder->subchart)
    earlier = map_id(&builder->event_ids, (uint64_t[]){key[0], false}, sizeof key);
  if (earlier && !event.local &&
      same_fields(builder->events.items[earlier - 1].desc.fields, event.fields))
    return earlier;
  check_count(builder, builder->events.count + 1, MAX_EVENTS, "events", event.where);
  EventPart part = {event, event.local ? builder->subchart : 0, ++builder->calls};
  PUSH(&builder->arena, builder->events, part);
  return tg_map_entry(&builder->arena, &builder->event_ids, key, sizeof key)->id =
             builder->events.count;
}

static uint32_t keep_state(throng_builder *builder, const void *desc) {
  StatePart state = {*(const throng_state_desc *)desc, builder->subchart};
  if (!tg_knows_state(builder, state.desc.parent, state.desc.where)) return 0;
  check_count(builder, builder->states.count + 1, MAX_STATES, "states", state.desc.where);
  tg_own_state(builder, &state.desc);
  if (!state.desc.global_name) state.desc.name = qualified(builder, state.desc.name);
  tg_check_length(builder, state.desc.name, state.desc.where);
  if (!state.desc.parent) state.desc.parent = builder->subchart;
  state.call = ++builder->calls;
  PUSH(&builder->arena, builder->states, state);
  return builder->states.count;
}

static uint32_t keep_transition(throng_builder *builder, const void *desc) {
  TransitionPart transition = {*(const throng_transition_desc *)desc, builder->subchart};
  if (!tg_knows_state(builder, transition.desc.source, transition.desc.where)) return 0;
  check_count(builder, builder->transitions.count + 1, MAX_TRANSITIONS, "transitions",
              transition.desc.where);
  tg_own_transition(builder, &transition.desc);
  if (!transition.desc.source) transition.desc.source = builder->subchart;
  transition.call = ++builder->calls;
  PUSH(&builder->arena, builder->transitions, transition);
  return 0;
}

typedef struct {
  throng_state state;
  const char *names;
} Initial;

static uint32_t keep_initial(throng_builder *builder, const void *desc) {
  const Initial *initial = desc;
  if (!tg_knows_state(builder, initial->state, (throng_location){0})) return 0;
  const char **names =
      initial->state ? &state_part(builder, initial->state)->desc.initial : &builder->chart.initial;
  *names = tg_arena_text(&builder->arena, initial->names);
  return 0;
}

static uint32_t keep_file(throng_builder *builder, const void *path) {
  for (uint32_t i = 0; i < builder->files.count; i++)
    if (!strcmp(builder->files.items[i], path)) return 0;
  PUSH(&builder->arena, builder->files, tg_arena_text(&builder->arena, path));
  return 0;
}

static uint32_t keep_excuse(throng_builder *builder, const void *name) {
  return tg_map_entry(&builder->arena, &builder->excused, name, strlen(name))->id;
}

/* It is opened even after a mistake, so that the call that ends it has one to end. */
static uint32_t open_subchart(throng_builder *builder, const void *given) {
  const throng_subchart_desc *desc = given;
  throng_state_desc state = {.name = is_blank(desc->name) ? "_subchart" : desc->name,
                             .where = desc->where};
  if (is_blank(desc->name))
    tg_complain(builder, THRONG_PROBLEM_STRUCTURE, desc->where, "the subchart has no name");
  if (tg_knows_state(builder, desc->parent, desc->where)) state.parent = desc->parent;
  throng_state id = keep_state(builder, &state);
  StatePart *part = state_part(builder, id);
  part->params = desc->params;
  tg_own_params(builder, &part->params, desc->where);
  part->params_used = NEW(&builder->arena, bool, part->params.count);
  part->outer = builder->subchart;
  part->earlier_errors = builder->own_errors;
  return builder->subchart = part->subchart = id;
}

throng_state throng_begin_subchart(throng_builder *builder, const throng_subchart_desc *desc) {
  return add(builder, open_subchart, desc);
}

void throng_describe_chart(throng_builder *builder, const throng_chart_desc *desc) {
  add(builder, keep_chart, desc);
}

throng_column throng_add_column(throng_builder *builder, const throng_column_desc *desc) {
  return add(builder, keep_column, desc);
}

throng_event throng_add_event(throng_builder *builder, const throng_event_desc *desc) {
  return add(builder, keep_event, desc);
}

throng_state throng_add_state(throng_builder *builder, const throng_state_desc *desc) {
  return add(builder, keep_state, desc);
}

void throng_add_transition(throng_builder *builder, const throng_transition_desc *desc) {
  add(builder, keep_transition, desc);
}

void throng_set_initial(throng_builder *builder, throng_state state, const char *initial) {
  add(builder, keep_initial, &(Initial){state, initial});
}

void throng_add_file(throng_builder *builder, const char *path) { add(builder, keep_file, path); }

void throng_excuse_name(throng_builder *builder, const char *name) {
  if (name) add(builder, keep_excuse, name);
}

const char *throng_builder_file(const throng_builder *builder, size_t index) {
  return builder && index < builder->files.count ? builder->files.items[index] : NULL;
}

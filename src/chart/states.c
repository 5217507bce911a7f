/* The tree of states: names, what may stand where, document order and regions. */
#include "chart/compiler.h"

#include <stdio.h>
#include <string.h>

static void name_state(Compiler *c, throng_state id) {
  const throng_state_desc *desc = &c->states[id];
  throng_chart *chart = c->chart;
  MapEntry *entry = tg_map_entry(&chart->arena, &chart->state_ids, desc->name, strlen(desc->name));
  chart->states[id].about.name = entry->key;
  if (entry->id)
    tg_fail(c, THRONG_PROBLEM_DUPLICATE, desc->where, "there are two states called '%s'",
            desc->name);
  else
    entry->id = id;
}

static void name_states(Compiler *c) {
  uint32_t count = c->chart->about.states;
  c->chart->states[ROOT].about.name = c->chart->about.name;
  for (throng_state id = 1; id <= count; id++)
    if (!is_blank(c->states[id].name)) name_state(c, id);
  for (throng_state id = 1, number = 0; id <= count; id++) {
    if (!is_blank(c->states[id].name)) continue;
    char name[32];
    do {
      number = MAX(number + 1, id);
      (void)snprintf(name, sizeof name, "_state%u", number);
    } while (throng_find_state(c->chart, name));
    c->states[id].name = tg_arena_text(&c->scratch, name);
    name_state(c, id);
  }
}

/* Why the state cannot be as described, or null. */
static const char *misfit(const Compiler *c, throng_state id) {
  const throng_state_desc *desc = &c->states[id];
  const State *state = &c->chart->states[id], *parent = parent_of(c->chart, state);
  if ((unsigned)desc->kind > THRONG_DEEP_HISTORY) return "has an unknown kind";
  if (parent->about.kind == THRONG_FINAL) return "is inside a final state, which has no children";
  if (is_history(parent)) return "is inside a history, which has no children";
  if (desc->kind == THRONG_FINAL && parent->about.kind == THRONG_PARALLEL)
    return "is a final state directly inside a parallel one: put it inside a region";
  if (desc->done_data.count && desc->kind != THRONG_FINAL)
    return "has done data, but is not a final state";
  if (!is_history(state)) return NULL;
  if (desc->parent == ROOT) return "is a history at the top of the chart, which is never left";
  if (!parent->children.count && !c->builder->excused.count)
    return "is a history in a state that has no children to remember";
  if (desc->on_entry.count || desc->on_exit.count)
    return "is a history, which has no entry or exit actions";
  if (desc->on_update.count || desc->components.count)
    return "is a history, which is never active, so it has no update actions or components";
  return NULL;
}

static void link_states(Compiler *c) {
  throng_chart *chart = c->chart;
  for (throng_state id = 1; id <= chart->about.states; id++) {
    State *state = &chart->states[id], *parent = &chart->states[c->states[id].parent];
    state->about.parent = c->states[id].parent;
    state->about.kind = c->states[id].kind;
    Ids *siblings = is_history(state) ? &parent->histories : &parent->children;
    PUSH(&chart->arena, *siblings, id);
  }
  for (throng_state id = 1; id <= chart->about.states; id++) {
    State *state = &chart->states[id];
    state->about.atomic = !state->children.count && !is_history(state);
    const char *reason = misfit(c, id);
    if (reason)
      tg_fail(c, THRONG_PROBLEM_STRUCTURE, c->states[id].where, "'%s' %s", state->about.name,
              reason);
  }
}

/* Parents come before their children, so one pass finds every depth. What lies too deep is moved
   up, so that the rest of the chart can be checked. */
static void check_nesting(Compiler *c) {
  struct Depth {
    uint32_t states, parallels;
  } *depths = NEW(&c->scratch, struct Depth, c->chart->about.states + 1);
  for (throng_state id = 1; id <= c->chart->about.states; id++) {
    throng_state_desc *desc = &c->states[id];
    bool is_too_deep = depths[desc->parent].states == MAX_NESTING;
    if (is_too_deep) desc->parent = c->states[desc->parent].parent;
    if (desc->kind == THRONG_PARALLEL && depths[desc->parent].parallels == MAX_PARALLEL_NESTING) {
      is_too_deep = true;
      desc->kind = THRONG_STATE;
    }
    depths[id].states = depths[desc->parent].states + 1;
    depths[id].parallels = depths[desc->parent].parallels + (desc->kind == THRONG_PARALLEL);
    if (!is_too_deep || c->is_reshaped) continue;
    tg_fail(c, THRONG_PROBLEM_LIMIT, desc->where,
            "'%s' is nested too deep: the limit is %d states, %d of them parallel", desc->name,
            MAX_NESTING, MAX_PARALLEL_NESTING);
    c->is_reshaped = true;
  }
}

static void number_state(throng_chart *chart, throng_state id, uint32_t region, uint32_t *order);

static void number_region(throng_chart *chart, throng_state top, uint32_t depth, uint32_t *order) {
  uint32_t region = chart->regions.count;
  PUSH(&chart->arena, chart->regions, (Region){.top = top, .depth = depth});
  PUSH(&chart->arena, chart->regions.items[region].states, ROOT);
  number_state(chart, top, region, order);
  PUSH(&chart->arena, chart->regions_post_order, region);
}

static void number_state(throng_chart *chart, throng_state id, uint32_t region, uint32_t *order) {
  State *state = &chart->states[id];
  chart->by_order[state->order = (*order)++] = id;
  state->region = region;
  state->depth = id == ROOT ? 0 : parent_of(chart, state)->depth + 1;
  state->id = chart->regions.items[region].states.count;
  state->regions_begin = chart->regions.count;
  /* A history gets no id of its own, so its range is empty and it is never active. */
  if (!is_history(state)) PUSH(&chart->arena, chart->regions.items[region].states, id);
  for (uint32_t i = 0; i < state->histories.count; i++)
    number_state(chart, state->histories.items[i], region, order);
  for (uint32_t i = 0; i < state->children.count; i++) {
    if (is_parallel(state))
      number_region(chart, state->children.items[i], chart->regions.items[region].depth + 1, order);
    else
      number_state(chart, state->children.items[i], region, order);
  }
  state->last = *order - 1;
  state->last_id = chart->regions.items[region].states.count - 1;
  state->regions_end = chart->regions.count;
}

static void copy_descs(Compiler *c) {
  const throng_builder *builder = c->builder;
  throng_chart *chart = c->chart;
  const throng_chart_desc *top = &builder->chart;
  chart->about.name = tg_arena_text(&chart->arena, top->name ? top->name : "");
  chart->about.states = builder->states.count;
  chart->states = NEW(&chart->arena, State, builder->states.count + 1);
  chart->by_order = NEW(&chart->arena, throng_state, builder->states.count + 1);
  c->states = NEW(&c->scratch, throng_state_desc, builder->states.count + 1);
  c->states[ROOT] = (throng_state_desc){.name = "the chart",
                                        .initial = top->initial,
                                        .initial_actions = top->initial_actions,
                                        .where = top->where};
  for (throng_state id = 1; id <= builder->states.count; id++)
    c->states[id] = state_part(builder, id)->desc;
}

void tg_build_states(Compiler *c) {
  const throng_builder *builder = c->builder;
  if (!builder->states.count && !builder->errors.count)
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, builder->chart.where, "the chart has no states");
  if (builder->subchart) {
    const throng_state_desc *open = &state_part(builder, builder->subchart)->desc;
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, open->where, "the subchart '%s' is never ended",
            open->name);
  }
  copy_descs(c);
  name_states(c);
  check_nesting(c);
  link_states(c);
  uint32_t order = 0;
  number_region(c->chart, ROOT, 0, &order);
}

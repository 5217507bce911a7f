/* The ops that enter states, in document order. All is known now but what a history recorded, so
   entering one is a fork with a move for each thing that it can hold. */
#include "chart/planner.h"

typedef struct {
  const Program *program;
  Item wakes;
} Shortcut;

static void descend(Planner *p, const State *state, Ids targets, bool entered, Route *route);

static const State *state_at(const Planner *p, Ids states, uint32_t index) {
  return &p->chart->states[states.items[index]];
}

static void enter(Planner *p, const State *state, Route *route) {
  tg_spend(p->scratch, STEPS_FOR_A_STATE);
  tg_fold(p, state, &route->ops, &route->seam);
  if (is_leaf(state)) tg_set_id(p, state->region, state->id, &route->ops);
  if (state->has_eventless) route->wakes |= region_bit(state->region);
  tg_run_within(p, state, p->on_entry[state - p->chart->states], &route->ops);
  for (uint32_t i = 0; i < state->timers.count; i++) {
    const Timer *timer = &state->timers.items[i];
    if (timer->delay_expr && !timer->waits_for_message && is_observed(p, state->region))
      tg_set_id(p, state->region, state->id, &route->ops);
    if (!timer->waits_for_message) PUSH(p->scratch, route->ops, arm_timer(timer));
  }
  if (is_top_final(state)) tg_cancel_timers(p, &p->chart->states[ROOT], &route->ops);
}

static void enter_toward(Planner *p, const State *state, Ids targets, Route *route) {
  enter(p, state, route);
  descend(p, state, targets, true, route);
}

/* Enters the states below `from`, or from the top of the region, down to `leaf`. */
static void enter_path(Planner *p, const State *from, const State *leaf, Route *route) {
  if (leaf == from) return;
  if (leaf->id > 1) enter_path(p, from, parent_of(p->chart, leaf), route);
  enter(p, leaf, route);
}

static void follow(Planner *p, const Fork *fork, Route *route) {
  PUSH(p->scratch, route->ops, fork->follow);
  route->wakes |= fork->wakes;
}

static Item entering_move(Planner *p, uint32_t region, Route route) {
  MoveDraft draft = {
      .ops[ENTRIES] = route.ops, .wakes = route.wakes, .region = region, .domain = NO_DOMAIN};
  return tg_finish_move(p, &draft);
}

/* Restores one region from a deep record: that of the history's parent, or one below it. A record
 * from another chart may lack a region, or stop short of a leaf. */
static Fork restore_deep(Planner *p, const State *history, uint32_t index) {
  const State *parent = parent_of(p->chart, history);
  const Region *region = &p->chart->regions.items[index];
  const State *from = index == parent->region ? parent : NULL;
  const State *top = from ? from : &p->chart->states[region->top];
  Fork fork = tg_begin_fork(p, top, from ? history->record : deep_record(parent, history, index));
  Route route = {0};
  for (uint32_t id = top->id; id <= top->last_id && !p->overflowed; id++) {
    const State *leaf = state_at(p, region->states, id);
    if (leaf == parent && !is_leaf(leaf)) continue;
    route = (Route){{route.ops.items, 0, route.ops.capacity}};
    enter_path(p, from, leaf, &route);
    if (!is_leaf(leaf)) descend(p, leaf, (Ids){0}, true, &route);
    for (uint32_t i = 0; is_leaf(leaf) && i < leaf->children.count; i++) {
      Fork inner = restore_deep(p, history, state_at(p, leaf->children, i)->region);
      follow(p, &inner, &route);
    }
    tg_add_branch(p, &fork, id, entering_move(p, index, route));
  }
  if (!from) tg_add_branch(p, &fork, 0, entering_move(p, index, tg_plan_entry(p, top)));
  return fork;
}

static bool holds_any(const Planner *p, Ids regions, Ids targets) {
  tg_spend(p->scratch, UINT64_C(2) * targets.count);
  for (uint32_t i = 0; i < targets.count; i++) {
    uint32_t order = state_at(p, targets, i)->order;
    if (order >= state_at(p, regions, 0)->order &&
        order <= state_at(p, regions, regions.count - 1)->last)
      return true;
  }
  return false;
}

static void enter_regions(Planner *p, Ids regions, Ids targets, Route *route);

/* A run of regions with no target is one program for all routes through it. */
static void enter_by_default(Planner *p, Ids regions, Route *route) {
  uint32_t key[] = {regions.items[0], regions.count};
  const MapEntry *known = tg_map_find(&p->default_routes, key, sizeof key);
  const Shortcut *shortcut = known ? known->pointer : NULL;
  if (!shortcut) {
    Route own = {0};
    enter_regions(p, regions, (Ids){0}, &own);
    Shortcut made = {tg_program(&p->pool, own.ops.items, own.ops.count), own.wakes};
    shortcut = tg_arena_copy(p->scratch, &made, 1, sizeof made);
    tg_map_entry(p->scratch, &p->default_routes, key, sizeof key)->pointer = shortcut;
  }
  append_program(p->scratch, &route->ops, shortcut->program);
  route->wakes |= shortcut->wakes;
}

static void enter_halves(Planner *p, Ids regions, Ids targets, Route *route) {
  uint32_t half = regions.count / 2;
  Ids halves[] = {{regions.items, half}, {regions.items + half, regions.count - half}};
  for (size_t i = 0; i < LENGTH(halves); i++) {
    if (holds_any(p, halves[i], targets))
      enter_regions(p, halves[i], targets, route);
    else
      enter_by_default(p, halves[i], route);
  }
}

/* Many regions are halved, so that a route into a wide state is not as long as that is wide. */
static void enter_regions(Planner *p, Ids regions, Ids targets, Route *route) {
  bool is_wide = parent_of(p->chart, state_at(p, regions, 0))->children.count > FEW_REGIONS;
  if (is_wide && regions.count > 1) {
    enter_halves(p, regions, targets, route);
    return;
  }
  for (uint32_t i = 0; i < regions.count; i++)
    enter_toward(p, state_at(p, regions, i), targets, route);
}

static Fork restore_shallow(Planner *p, const State *history) {
  const State *parent = parent_of(p->chart, history);
  Fork fork = tg_begin_fork(p, parent, history->record);
  for (uint32_t i = 0; i < (is_parallel(parent) ? 1 : parent->children.count); i++) {
    const State *child = is_parallel(parent) ? parent : state_at(p, parent->children, i);
    Route route = {0};
    if (is_parallel(parent))
      enter_regions(p, parent->children, (Ids){0}, &route);
    else
      enter_toward(p, child, (Ids){0}, &route);
    Item move = entering_move(p, parent->region, route);
    for (uint32_t id = child->id; id <= child->last_id; id++) tg_add_branch(p, &fork, id, move);
  }
  return fork;
}

static bool is_initial(const Planner *p, const State *history) {
  Ids initial = parent_of(p->chart, history)->initial;
  return initial.count && state_at(p, initial, 0) == history;
}

/* With no record and no default, the parent is entered as usual: by its first child, if the usual
   way is this very history. */
static Route default_route(Planner *p, const State *history, Arrival arrival) {
  const State *parent = parent_of(p->chart, history);
  Route route = {0};
  if (!history->initial.count && is_initial(p, history)) {
    if (arrival == FROM_OUTSIDE) tg_run_within(p, parent, parent->on_initial, &route.ops);
    enter_toward(p, state_at(p, parent->children, 0), (Ids){0}, &route);
    return route;
  }
  if (arrival != FROM_WITHIN) tg_run_within(p, parent, history->on_initial, &route.ops);
  descend(p, parent, history->initial, arrival != FROM_WITHIN, &route);
  return route;
}

static void resume(Planner *p, const State *history, Arrival arrival, Route *route) {
  const State *parent = parent_of(p->chart, history);
  Fork *fork = &p->resume[history - p->chart->states][arrival];
  if (!fork->follow.moves) {
    *fork = history->about.kind == THRONG_DEEP_HISTORY ? restore_deep(p, history, parent->region)
                                                       : restore_shallow(p, history);
    Route fallback = default_route(p, history, arrival);
    tg_add_branch(p, fork, 0, entering_move(p, parent->region, fallback));
  }
  follow(p, fork, route);
}

/* The last of some siblings that does not come after the target. */
static const State *last_before(const Planner *p, Ids siblings, const State *target) {
  uint32_t found = 0;
  for (uint32_t count = siblings.count; count > 1; count -= count / 2)
    if (state_at(p, siblings, found + count / 2)->order <= target->order) found += count / 2;
  return state_at(p, siblings, found);
}

/* The child or history of `state` that is a target or holds one. */
static const State *child_toward(const Planner *p, const State *state, Ids targets) {
  tg_spend(p->scratch, UINT64_C(2) * targets.count);
  for (uint32_t i = 0; i < targets.count; i++) {
    const State *target = state_at(p, targets, i);
    if (!is_below(target, state)) continue;
    return parent_of(p->chart, target) == state ? target : last_before(p, state->children, target);
  }
  return NULL;
}

/* Enters what is below `state`. `entered` is false if it was active all along. */
static void descend(Planner *p, const State *state, Ids targets, bool entered, Route *route) {
  if (!state->children.count) return;
  const State *child = child_toward(p, state, targets);
  Arrival arrival = child ? FROM_OUTSIDE : BY_INITIAL;
  if (!child) {
    if (entered) tg_run_within(p, state, state->on_initial, &route->ops);
    targets = state->initial;
    child = child_toward(p, state, targets);
  }
  if (child && is_history(child))
    resume(p, child, entered ? arrival : FROM_WITHIN, route);
  else if (is_parallel(state))
    enter_regions(p, state->children, targets, route);
  else
    enter_toward(p, child ? child : state_at(p, state->children, 0), targets, route);
}

Route tg_plan_entries(Planner *p, const State *domain, Ids targets) {
  Route route = {.wakes = domain->watchers};
  descend(p, domain, targets, false, &route);
  return route;
}

Route tg_plan_default(Planner *p, const State *state) {
  Route route = {0};
  descend(p, state, (Ids){0}, true, &route);
  return route;
}

Route tg_plan_entry(Planner *p, const State *state) {
  Route route = {0};
  enter_toward(p, state, (Ids){0}, &route);
  return route;
}

Route tg_plan_arrival(Planner *p, const State *state) {
  Route route = {0};
  enter(p, state, &route);
  return route;
}

/* It halves as enter_regions does, so that the two share their programs. */
static void enter_between(Planner *p, Ids regions, uint32_t first, uint32_t end, Route *route) {
  uint32_t half = regions.count / 2;
  if (first >= end) return;
  if (end - first == regions.count) {
    enter_by_default(p, regions, route);
    return;
  }
  enter_between(p, (Ids){regions.items, half}, first, MIN(end, half), route);
  enter_between(p, (Ids){regions.items + half, regions.count - half}, MAX(first, half) - half,
                MAX(end, half) - half, route);
}

Route tg_plan_regions(Planner *p, Ids regions, uint32_t first, uint32_t end) {
  Route route = {0};
  enter_between(p, regions, first, end, &route);
  return route;
}

Route tg_plan_return(Planner *p, const State *history) {
  Route route = {0};
  resume(p, history, FROM_OUTSIDE, &route);
  return route;
}

Item tg_plan_start(Planner *p) {
  return entering_move(p, ROOT,
                       (Route){tg_plan_entry(p, &p->chart->states[ROOT]).ops, ALL_REGIONS});
}

/* Makes a plan, and the move of each transition. */
#include "chart/planner.h"

static bool leaves_its_region(const throng_chart *chart, const Transition *transition) {
  return transition->targets.count &&
         chart->states[transition->domain].region != chart->states[transition->source].region;
}

static void note_trigger(Tables *t, uint32_t region, uint32_t trigger, Triggers kind) {
  t->regions_on[trigger].count += t->regions_on[trigger].last != region + 1;
  t->regions_on[trigger].last = region + 1;
  t->planner.plan->busiest = MAX(t->planner.plan->busiest, t->regions_on[trigger].count);
  if (!kind) return;
  uint32_t *own = t->planner.plan->regions[region].tags, *all = t->planner.plan->tags;
  own[kind] |= 1U << trigger % 32;
  own[EVENTS_AND_TIMERS] |= own[kind];
  all[kind] |= own[kind];
  all[EVENTS_AND_TIMERS] |= own[kind];
  t->planner.plan->shares_events |= kind == EVENTS && t->regions_on[trigger].count > 1;
}

static void survey_state(Tables *t, const State *state) {
  const throng_chart *chart = t->planner.chart;
  for (uint32_t i = 0; i < state->timers.count; i++)
    note_trigger(t, state->region, timer_trigger(chart, state->timers.items[i].slot), TIMERS);
  for (uint32_t i = 0; i < state->transitions.count; i++) {
    const Transition *transition = &chart->transitions.items[state->transitions.items[i]];
    tg_spend(t->planner.scratch, UINT64_C(10) * transition->events.count);
    for (uint32_t e = 0; transition->cause == ON_EVENT && e < transition->events.count; e++)
      note_trigger(t, state->region, transition->events.items[e], EVENTS);
    if (transition->cause != ON_NOTHING) continue;
    note_trigger(t, state->region, eventless_trigger(chart), 0);
    t->planner.plan->regions[state->region].has_eventless = true;
    t->eventless_contests |=
        leaves_its_region(chart, transition) || state->regions_end > state->regions_begin;
  }
}

static void survey_region(Tables *t, uint32_t index) {
  const throng_chart *chart = t->planner.chart;
  const Region *region = &chart->regions.items[index];
  for (uint32_t id = 1; id < region->states.count; id++)
    survey_state(t, &chart->states[region->states.items[id]]);
  if (region->calls_host) t->restless |= region_bit(index);
  for (uint64_t columns = region->columns; columns; columns &= columns - 1)
    t->planner.column_watchers[lowest_bit(columns)] |= region_bit(index);
}

/* An agent was settled before it moved, so only what the move changes can enable an eventless
   transition. But after an eventless one, others may have been enabled and passed over. */
static Item extra_wakes(const Tables *t, const Transition *transition) {
  const throng_chart *chart = t->planner.chart;
  if (chart->polls_event) return ALL_REGIONS;
  if (transition->cause != ON_NOTHING) return 0;
  if (t->eventless_contests) return ALL_REGIONS;
  throng_state kept = transition->targets.count ? transition->domain : transition->source;
  for (const State *state = &chart->states[kept]; state; state = outward(chart, state))
    if (state->has_eventless) return region_bit(state->region);
  return 0;
}

static void outline_transition(Tables *t, uint32_t index) {
  Planner *p = &t->planner;
  const Transition *transition = &p->chart->transitions.items[index];
  Outline *outline = &t->outlines[index];
  if (transition->targets.count)
    outline->entries =
        tg_plan_entries(p, &p->chart->states[transition->domain], transition->targets);
  outline->entries.wakes |= extra_wakes(t, transition) | t->restless;
  tg_plan_reset(p, transition, &outline->actions);
  if (!transition->starts_timer && !transition->defers)
    tg_note_transition(p, transition->source,
                       transition->targets.count ? transition->targets.items[0] : 0, transition,
                       &outline->actions);
  append_program(p->scratch, &outline->actions, transition->actions);
}

/* Actions run in document order. A region takes one transition at a time, so a run of its
   transitions can share a rank, and equal actions then run as one. */
static void outline_transitions(Tables *t) {
  const throng_chart *chart = t->planner.chart;
  uint32_t rank = 0, region = ROOT;
  t->outlines = NEW(t->planner.scratch, Outline, chart->transitions.count);
  for (uint32_t i = 0; i < chart->transitions.count && !t->planner.overflowed; i++) {
    outline_transition(t, i);
    if (!t->outlines[i].actions.count) continue;
    rank += chart->states[chart->transitions.items[i].source].region != region;
    region = chart->states[chart->transitions.items[i].source].region;
    t->outlines[i].action_rank = rank;
  }
}

static void copy_ops(Planner *p, Ops *to, Ops from) {
  to->count = 0;
  for (uint32_t i = 0; i < from.count; i++) PUSH(p->scratch, *to, from.items[i]);
}

static uint64_t rank_in(uint64_t phase, uint64_t place) { return phase << 32 | place; }

/* Every conflict involves a move from a parallel state, or out of one. */
static bool is_contested(const Tables *t, const State *from, const Transition *transition) {
  const throng_chart *chart = t->planner.chart;
  tg_spend(t->planner.scratch, transition->events.count);
  bool shared =
      transition->cause == ON_NOTHING && t->regions_on[eventless_trigger(chart)].count > 1;
  for (uint32_t i = 0; transition->cause == ON_EVENT && i < transition->events.count; i++)
    shared |= t->regions_on[transition->events.items[i]].count > 1;
  return shared &&
         (from->regions_end > from->regions_begin || leaves_its_region(chart, transition));
}

Item tg_plan_move(Tables *t, const State *from, uint32_t index) {
  Planner *p = &t->planner;
  const throng_chart *chart = p->chart;
  const Transition *transition = &chart->transitions.items[index];
  const State *domain = &chart->states[transition->domain];
  MoveDraft *draft = &p->draft;
  draft->region = from->region;
  draft->origin = index + 1;
  p->plan->has_contests |= draft->contested = is_contested(t, from, transition);
  draft->wakes = t->outlines[index].entries.wakes;
  draft->domain = transition->targets.count ? (uint16_t)transition->domain : NO_DOMAIN;
  if (transition->defers) draft->domain = DEFERRAL;
  draft->ranks[EXITS] = transition->starts_timer ? 0 : chart->regions.count - domain->region;
  draft->ranks[ACTIONS] = rank_in(ACTIONS, t->outlines[index].action_rank);
  draft->ranks[ENTRIES] = rank_in(ENTRIES, domain->region);
  draft->ops[EXITS].count = 0;
  append_program(p->scratch, &draft->ops[EXITS], transition->prelude);
  if (transition->targets.count) {
    while (from->region != domain->region) from = parent_of(chart, from);
    if (!is_leaf(from)) {
      Op exits = tg_plan_exits_below(p, domain);
      PUSH(p->scratch, draft->ops[EXITS], exits);
    } else {
      tg_plan_exits(p, from, domain, &draft->ops[EXITS]);
    }
    tg_note_exits(p, transition->domain, &draft->ops[EXITS]);
  }
  copy_ops(p, &draft->ops[ACTIONS], t->outlines[index].actions);
  copy_ops(p, &draft->ops[ENTRIES], t->outlines[index].entries.ops);
  return tg_finish_move(p, draft);
}

#define KEEP(p, list) \
  tg_arena_copy((p)->pool.arena, (p)->list.items, (p)->list.count, sizeof((p)->list.items[0]))

static void keep_lists(Planner *p) {
  Plan *plan = p->plan;
  plan->moves = KEEP(p, moves);
  if (plan->features.watched) plan->move_origins = KEEP(p, move_origins);
  plan->move_count = p->moves.count;
  plan->routines = KEEP(p, routines);
  plan->range_tests = KEEP(p, range_tests);
  plan->expr_tests = KEEP(p, expr_tests);
  plan->guards = KEEP(p, guards);
  plan->routine_count = p->routines.count;
  plan->guard_count = p->guards.count;
  plan->registers = MAX(p->chart->registers, p->pool.registers);
}

static void begin(Planner *p, Features features) {
  p->plan = NEW(p->pool.arena, Plan, 1);
  p->plan->features = features;
  if (features.watched)
    p->plan->features.watched =
        tg_arena_copy(p->pool.arena, features.watched, p->chart->about.states + 1, sizeof(bool));
  p->plan->regions = NEW(p->pool.arena, RegionPlan, p->chart->regions.count);
  p->resume = tg_arena_allocate(p->scratch, p->chart->about.states + 1, sizeof *p->resume);
  PUSH(p->scratch, p->moves, (Move){0});
  PUSH(p->scratch, p->move_origins, 0);
  PUSH(p->scratch, p->routines, (Routine){0});
  PUSH(p->scratch, p->range_tests, (RangeTest){0});
  PUSH(p->scratch, p->expr_tests, (ExprTest){0});
  PUSH(p->scratch, p->guards, NULL);
}

static const Plan *make_plan(const throng_chart *chart, Features features, bool compact,
                             Arena *arena, Arena *scratch) {
  Tables t = {.planner = {.chart = chart, .scratch = scratch, .pool.arena = arena},
              .compact = compact};
  Planner *p = &t.planner;
  begin(p, features);
  tg_plan_stores(p);
  if (p->plan->stores.count > MAX_STORES) return NULL;
  tg_plan_features(p);
  tg_plan_guards(p);
  t.regions_on = tg_arena_allocate(scratch, trigger_count(chart), sizeof *t.regions_on);
  t.inherited = NEW(scratch, Item, trigger_count(chart));
  for (uint32_t region = 0; region < chart->regions.count; region++) survey_region(&t, region);
  t.eventless_contests &= t.regions_on[eventless_trigger(chart)].count > 1;
  tg_plan_leaving(p);
  p->plan->start = tg_plan_start(p);
  outline_transitions(&t);
  tg_plan_requests(p);
  if (features.mending) tg_plan_mending(p);
  for (uint32_t region = 0; region < chart->regions.count; region++) tg_fill_table(&t, region);
  if (p->overflowed) return NULL;
  keep_lists(p);
  return p->plan;
}

typedef struct {
  const throng_chart *chart;
  Features features;
  Arena *arena, *scratch;
  const Plan *plan;
} Request;

/* A move for each pair of a transition and a leaf is faster, while there are not too many. */
static void choose_plan(void *context) {
  enum { MOST_PAIRS = 16384 };
  Request *r = context;
  const throng_chart *chart = r->chart;
  uint64_t pairs = 0;
  for (const State *state = chart->states; state <= chart->states + chart->about.states; state++)
    pairs += (uint64_t)state->transitions.count * (state->last_id - state->id);
  if (pairs <= MOST_PAIRS && has_small_tables(chart))
    r->plan = make_plan(chart, r->features, false, r->arena, r->scratch);
  if (!r->plan) r->plan = make_plan(chart, r->features, true, r->arena, r->scratch);
}

/* Within throng_build it shares the budget of that. */
const Plan *tg_make_plan(const throng_chart *chart, Features features, Arena *arena,
                         Arena *scratch) {
  Budget own = build_budget(), *outer = arena->budget, *budget = outer ? outer : &own;
  Request request = {chart, features, arena, scratch};
  arena->budget = scratch->budget = budget;
  bool finished = tg_try(arena, scratch, choose_plan, &request);
  arena->budget = scratch->budget = outer;
  if (!finished && !budget->outcome) tg_abandon(arena);
  return request.plan;
}

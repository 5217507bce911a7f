/* Fills each region's table. Outer states go first, and each from its last transition, so that a
   transition is put ahead of those that it takes priority over. */
#include "chart/planner.h"

#include <stdlib.h>

/* What a trigger's decision was before a state changed it. */
typedef struct {
  uint32_t trigger;
  Item decision;
} Change;

/* A segment, of which a later one with the same start takes the place. */
typedef struct {
  Segment segment;
  uint32_t number;
} Cut;

typedef struct {
  Tables *tables;
  Planner *planner;
  RegionPlan *region;
  Item *table; /* null if it is to have segments */
  LIST(Change) changes;
  LIST(Cut) cuts;
} Filler;

static uint64_t entry_of(const Filler *f, uint32_t trigger, uint32_t id) {
  return (uint64_t)trigger * f->region->width + id;
}

static void cut(Filler *f, uint64_t start, Item decision) {
  tg_spend(f->planner->scratch, 200); /* to sort it */
  PUSH(f->planner->scratch, f->cuts, (Cut){{start, decision}, f->cuts.count});
}

/* It holds for the state, and for all below it. */
static void prepend(Filler *f, const State *state, uint32_t trigger, const Expr *guard, Item move) {
  Planner *p = f->planner;
  Item *decision = &f->tables->inherited[trigger];
  tg_spend(p->scratch, 10 + (f->table ? state->last_id - state->id : 0));
  PUSH(p->scratch, f->changes, (Change){trigger, *decision});
  *decision = tg_decide(p, f->region, guard, move, *decision);
  if (!f->table) cut(f, entry_of(f, trigger, state->id), *decision);
  for (uint32_t id = state->id; f->table && id <= state->last_id; id++)
    f->table[entry_of(f, trigger, id)] = f->region->listens[id] ? *decision : 0;
}

static void prepend_transition(Filler *f, const State *state, uint32_t index) {
  const throng_chart *chart = f->planner->chart;
  const Transition *transition = &chart->transitions.items[index];
  const Expr *guard = f->planner->guard_of[index];
  Item move = tg_plan_move(f->tables, state, index);
  if (transition->cause == ON_NOTHING) prepend(f, state, eventless_trigger(chart), guard, move);
  for (uint32_t i = 0; transition->cause == ON_EVENT && i < transition->events.count; i++)
    prepend(f, state, transition->events.items[i], guard, move);
  for (uint32_t i = 0; transition->cause == ON_TIMER && i <= transition->timer; i++) {
    uint32_t trigger = timer_trigger(chart, chart->states[transition->source].timers.items[i].slot);
    const Expr *due = i < transition->timer ? transition->due : NULL;
    prepend(f, state, trigger, tg_combine(&f->planner->pool, OP_AND, due, guard), move);
  }
}

static void prepend_own(Filler *f, const State *state, const State *source) {
  for (uint32_t i = source->transitions.count; i-- > 0 && !f->planner->overflowed;)
    prepend_transition(f, state, source->transitions.items[i]);
}

static void prepend_inherited(Filler *f, const State *leaf, const State *source) {
  const State *outer = outward(f->planner->chart, source);
  if (outer) prepend_inherited(f, leaf, outer);
  prepend_own(f, leaf, source);
}

static void fill_state(Filler *f, const State *state) {
  uint32_t earlier = f->changes.count;
  if (f->tables->compact)
    prepend_own(f, state, state);
  else if (f->region->listens[state->id])
    prepend_inherited(f, state, state);
  for (uint32_t i = 0; !is_leaf(state) && i < state->children.count; i++)
    fill_state(f, &f->planner->chart->states[state->children.items[i]]);
  while (f->changes.count > earlier) {
    Change change = f->changes.items[--f->changes.count];
    f->tables->inherited[change.trigger] = change.decision;
    if (!f->table) cut(f, entry_of(f, change.trigger, state->last_id + 1), change.decision);
  }
}

static int compare_cuts(const void *first, const void *second) {
  const Cut *a = first, *b = second;
  if (a->segment.start != b->segment.start) return a->segment.start < b->segment.start ? -1 : 1;
  return (a->number > b->number) - (a->number < b->number);
}

static void keep_segments(Filler *f) {
  Cut *cuts = f->cuts.items;
  Segment *segments = NEW(f->planner->pool.arena, Segment, f->cuts.count + 1);
  uint32_t count = 1;
  if (cuts) qsort(cuts, f->cuts.count, sizeof *cuts, compare_cuts);
  for (uint32_t i = 0; cuts && i < f->cuts.count; i++) {
    bool is_replaced = i + 1 < f->cuts.count && cuts[i + 1].segment.start == cuts[i].segment.start;
    if (!is_replaced && cuts[i].segment.decision != segments[count - 1].decision)
      segments[count++] = cuts[i].segment;
  }
  f->region->segments = segments;
  f->region->segment_count = count;
}

/* Would making segments take about as much memory as the table? */
static bool is_dense(const throng_chart *chart, const Region *region) {
  enum { ENTRIES_FOR_A_PAIR = 48 };
  uint64_t pairs = 0;
  for (uint32_t id = 1; id < region->states.count; id++) {
    Ids own = chart->states[region->states.items[id]].transitions;
    for (uint32_t i = 0; i < own.count; i++)
      pairs += MAX(chart->transitions.items[own.items[i]].events.count, 1);
  }
  return (uint64_t)trigger_count(chart) * region->states.count <= pairs * ENTRIES_FOR_A_PAIR;
}

static const bool *find_listeners(Planner *p, const Region *region) {
  bool *listens = NEW(p->pool.arena, bool, region->states.count);
  for (uint32_t id = 1; id < region->states.count; id++) {
    const State *state = &p->chart->states[region->states.items[id]];
    listens[id] = is_leaf(state) && !is_top_final(state);
  }
  return listens;
}

void tg_fill_table(Tables *t, uint32_t index) {
  Planner *p = &t->planner;
  const throng_chart *chart = p->chart;
  const Region *region = &chart->regions.items[index];
  RegionPlan *plan = &p->plan->regions[index];
  plan->width = region->states.count;
  plan->store = region->store;
  plan->wide_ids = chart->stores.items[region->store].size > 1;
  plan->listens = find_listeners(p, region);
  Filler filler = {t, p, plan};
  if (has_small_tables(chart) || is_dense(chart, region))
    plan->table = filler.table =
        tg_arena_allocate(p->pool.arena, trigger_count(chart), plan->width * sizeof(Item));
  fill_state(&filler, &chart->states[region->top]);
  if (!filler.table) keep_segments(&filler);
  tg_plan_polls(p, index);
}

/* What the stages of tg_make_plan share. */
#ifndef THRONG_CHART_PLANNER_H
#define THRONG_CHART_PLANNER_H

#include "base/bits.h"
#include "chart/plan.h"
#include "chart/pool.h"

/* The ops that exit or enter some states. */
typedef struct {
  Ops ops;
  Item wakes;
} Route;

/* The moves that a DO_FOLLOW picks from, by id. */
typedef struct {
  Op follow;
  Item wakes;
} Fork;

/* How an agent comes to a history. */
typedef enum { FROM_WITHIN, FROM_OUTSIDE, BY_INITIAL, ARRIVALS } Arrival;

typedef struct {
  Ops ops[PHASES];
  uint64_t ranks[PHASES];
  Item wakes;
  uint32_t region;
  uint32_t origin; /* the index of its transition, from 1, or 0 */
  uint16_t domain;
  bool contested;
} MoveDraft;

typedef struct {
  const throng_chart *chart;
  Plan *plan;
  Arena *scratch;
  Pool pool;
  LIST(Move) moves;
  Ids move_origins;
  LIST(Routine) routines;
  LIST(RangeTest) range_tests;
  LIST(ExprTest) expr_tests;
  LIST(const Expr *) guards;
  Map move_ids, routine_ids, range_test_ids, expr_test_ids, guard_ids;
  const Program **on_entry, **on_exit; /* by state, with what the features add */
  const Expr **guard_of;               /* by transition, likewise */
  bool host_acts;           /* host code runs within microsteps, and may ask about any state */
  Map default_routes;       /* through a run of sibling regions */
  Fork *leave;              /* by region */
  Fork *exits_below;        /* by state, once needed */
  Fork (*resume)[ARRIVALS]; /* by history */
  Item column_watchers[64];
  MoveDraft draft; /* reused for each transition from each leaf */
  bool overflowed;
} Planner;

/* The index of a value in a list of distinct ones, to which it is added if new. Index 0 is unused.
 */
#define INDEX_IN(planner, list, ids, value) \
  (tg_is_new(planner, &(planner)->ids, &(value), sizeof(value), (planner)->list.count) \
       ? (PUSH((planner)->scratch, (planner)->list, value), (planner)->list.count - 1) \
       : map_id(&(planner)->ids, &(value), sizeof(value)))

/* Must the region's store be right at every point of a microstep? */
static inline bool is_observed(const Planner *p, uint32_t region) {
  return p->host_acts || p->chart->regions.items[region].observed;
}

/* stores.c */
void tg_plan_stores(Planner *p);

/* features.c */
void tg_plan_features(Planner *p);
const Program *tg_entering(Planner *p, throng_state id, const Program *actions);
void tg_note_exits(Planner *p, throng_state domain, Ops *ops);
void tg_note_transition(Planner *p, throng_state source, throng_state target,
                        const Transition *transition, Ops *ops); /* null for a request */

/* mending.c */
void tg_plan_mending(Planner *p);

/* requests.c */
void tg_plan_requests(Planner *p);

/* conditions.c. tg_enabled is null if no state can be disabled. */
const Expr *tg_enabled(Planner *p, Ids states);
void tg_plan_guards(Planner *p);

/* moves.c */
bool tg_is_new(Planner *p, Map *ids, const void *value, size_t size, uint32_t next_id);
Item tg_finish_move(Planner *p, MoveDraft *draft);  /* it edits the draft's ops */
const Program *tg_entry_point(Planner *p, Ops ops); /* a program that the stepper runs directly */
Fork tg_begin_fork(Planner *p, uint32_t region, uint32_t store);
void tg_add_branch(Planner *p, Fork *fork, uint32_t id, Item move);

/* exits.c */
void tg_plan_leaving(Planner *p);
Op tg_plan_exits_below(Planner *p, const State *domain); /* from whichever leaf */
void tg_plan_exits(Planner *p, const State *leaf, const State *domain, Ops *ops);
void tg_plan_reset(Planner *p, const Transition *transition, Ops *ops);
void tg_cancel_timers(Planner *p, const State *state, Ops *ops);
void tg_set_id(Planner *p, uint32_t region, uint32_t id, Ops *ops);
void tg_run_within(Planner *p, const State *state, const Program *actions, Ops *ops);

/* entries.c */
Route tg_plan_entries(Planner *p, const State *domain, Ids targets);
Route tg_plan_default(Planner *p, const State *state); /* all that is below it */
Route tg_plan_entry(Planner *p, const State *state);   /* and the state itself */
Item tg_plan_start(Planner *p);

/* intervals.c */
/* A guard as a range of the values of one store, in the order that range.h gives them. */
typedef struct {
  uint32_t store, offset, size;
  bool floating, opposite;
  int64_t low, high;
} Interval;

bool tg_as_interval(const Planner *p, const Expr *guard, Interval *interval);

/* guards.c */
Item tg_decide(Planner *p, RegionPlan *region, const Expr *guard, Item yes, Item no);

/* polls.c: call it for each region in turn. */
void tg_plan_polls(Planner *p, uint32_t index);

#endif

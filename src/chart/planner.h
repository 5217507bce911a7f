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
  uint32_t seam; /* see tg_fold */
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
  bool host_acts;            /* host code runs within microsteps, and may ask about any state */
  Map default_routes;        /* through a run of sibling regions */
  Fork *leave;               /* by region */
  Fork *exits_below;         /* by state, once needed */
  const Program **leave_all; /* by parallel state, likewise */
  const Expr **enabled;      /* by state, if any can be disabled */
  Fork (*resume)[ARRIVALS];  /* by history */
  Item column_watchers[64];
  MoveDraft draft; /* reused for each transition from each leaf */
  bool overflowed;
} Planner;

/* What is the same for a transition from whichever leaf it is taken. */
typedef struct {
  Route entries;
  Ops actions;
  uint64_t action_rank;
} Outline;

typedef struct {
  Planner planner;
  Outline *outlines;
  struct {
    uint32_t count, last; /* last counts from 1 */
  } * regions_on;         /* by trigger */
  Item *inherited;        /* by trigger: the decision of the states around the one at hand */
  bool eventless_contests;
  bool compact;  /* a transition has one move for all leaves, which looks up what to exit */
  Item restless; /* the regions that any move wakes */
} Tables;

enum {
  FEW_REGIONS = 16,
  STEPS_FOR_A_STATE = 30, /* what it takes to plan one exit or entry */
  SMALL_TABLES = 1 << 22  /* entries; up to this, all regions have a table, whatever it holds */
};

static inline uint32_t trigger_count(const throng_chart *chart) {
  return timer_trigger(chart, chart->slots.count);
}

static inline bool has_small_tables(const throng_chart *chart) {
  return (uint64_t)trigger_count(chart) * (chart->about.states + chart->regions.count) <=
         SMALL_TABLES;
}

/* Long ways through the tree are cut at these states, so that they can share the pieces. */
static inline bool is_landing(const State *state) { return state->depth && state->depth % 8 == 0; }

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

/* plan.c. In a compact plan, `from` is the transition's source, and else a leaf. */
Item tg_plan_move(Tables *t, const State *from, uint32_t index);

/* tables.c */
void tg_fill_table(Tables *t, uint32_t index); /* of a region */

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
void tg_plan_enabling(Planner *p);
const Expr *tg_enabled(Planner *p, Ids states);
void tg_plan_guards(Planner *p);

/* moves.c */
bool tg_is_new(Planner *p, Map *ids, const void *value, size_t size, uint32_t next_id);
Item tg_finish_move(Planner *p, MoveDraft *draft);  /* it edits the draft's ops */
const Program *tg_entry_point(Planner *p, Ops ops); /* a program that the stepper runs directly */
Fork tg_begin_fork(Planner *p, const State *top, uint32_t store); /* over it and all below it */
void tg_run_hidden(Planner *p, const Program *program, Ops *ops); /* it may hold any kind of op */

/* At a landing, makes one program of the ops since the last. `seam` starts as 0. */
void tg_fold(Planner *p, const State *state, Ops *ops, uint32_t *seam);
void tg_add_branch(Planner *p, Fork *fork, uint32_t id, Item move);

/* exits.c */
void tg_plan_leaving(Planner *p);
Op tg_plan_exits_below(Planner *p, const State *domain); /* from whichever leaf */
void tg_plan_exits(Planner *p, const State *from, const State *domain, Ops *ops);
void tg_plan_reset(Planner *p, const Transition *transition, Ops *ops);
void tg_cancel_timers(Planner *p, const State *state, Ops *ops);
void tg_set_id(Planner *p, uint32_t region, uint32_t id, Ops *ops);
void tg_run_within(Planner *p, const State *state, const Program *actions, Ops *ops);

/* entries.c */
Route tg_plan_entries(Planner *p, const State *domain, Ids targets);
Route tg_plan_default(Planner *p, const State *state); /* all that is below it */
Route tg_plan_entry(Planner *p, const State *state);   /* and the state itself */
Route tg_plan_arrival(Planner *p, const State *state); /* the state alone */
Route tg_plan_regions(Planner *p, Ids regions, uint32_t first, uint32_t end);
Route tg_plan_return(Planner *p, const State *history); /* once its parent has been entered */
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

/* A plan is a chart as the stepper wants it: for each region a table from trigger and state id to a
   decision, which is a move or a test that leads to further decisions. */
#ifndef THRONG_CHART_PLAN_H
#define THRONG_CHART_PLAN_H

#include "chart/chart.h"
#include "lanes/range.h"

#include <throng/world.h>

/* A decision is the tag of an item: 0 for nothing, the index of a move, or one of these and the
   index of a test. */
#define IS_TEST (UINT32_C(1) << 31)
#define IS_EXPR_TEST (UINT32_C(1) << 30) /* with IS_TEST */

enum { MAX_MOVES = 1 << (TAG_BITS - 1), MAX_TESTS = MAX_MOVES / 2 };

/* In place of the domain of a move that has no targets. */
enum { DEFERRAL = UINT16_MAX - 1, NO_DOMAIN };
static inline bool is_domain(uint16_t domain) { return domain < DEFERRAL; }

/* Compares one store with a constant. Different ones are run side by side in a single pass. */
typedef struct {
  Range range;
  Item outcome[2]; /* if it fails, and if it passes */
  uint32_t store, stride, offset;
  uint32_t shift; /* what brings a value at the start of a word to its top */
} RangeTest;

/* Any other guard. Lanes are grouped by guard, and each runs once. */
typedef struct {
  uint32_t guard;
  Item outcome[2];
} ExprTest;

enum { EXITS, ACTIONS, ENTRIES, PHASES };

/* The programs of a move. When several regions move at once, their programs run by rank. */
typedef struct {
  const Program *programs[PHASES];
  uint64_t ranks[PHASES];
} Routine;

/* One transition as taken from one leaf. Most only write an id and a deadline, so those two writes
   are spelled out here, and only the rest is left to the routine. */
typedef struct {
  uint64_t summary;        /* see below; those of many moves combine with an or */
  Item routine;            /* its index as a tag; 0 for none */
  uint32_t delay, cancels; /* the deadline is now + delay, or with all bits of `cancels` none */
  uint16_t id, kept_id;    /* the next id is `id`, or with all bits of `kept_id` the present one */
  uint16_t timer_store, timer_lanes; /* both 0 if it has no timer: then it writes to a dummy */
  uint16_t domain;
  uint16_t contested; /* another region's choice may cancel it */
} Move;

/* The regions whose eventless transitions it may enable. */
static inline Item wakes_of(uint64_t summary) { return (Item)summary; }

/* A bit for the index of its routine, modulo 32. */
static inline uint32_t routine_bits_of(uint64_t summary) { return (uint32_t)(summary >> 32); }

/* An eventless guard that must be scanned for if the host may write what it reads. */
typedef struct {
  const Expr *guard; /* null for all those that got no bit of their own: their lanes are listed */
  uint64_t columns;
  bool always;
  uint32_t store; /* if not 0, the guard holds only within this range of that 32-bit store */
  Range32 range;
} Poll;

enum { POLLS_OF_A_SCAN = 8 };

/* Polls that some neighbouring regions share. Each has a bit. */
typedef struct {
  Poll polls[POLLS_OF_A_SCAN];
  uint32_t count;
  uint32_t first_region, end_region;
} Scan;

typedef enum { EVENTS = 1, TIMERS = 2, EVENTS_AND_TIMERS = 3 } Triggers;

/* A part of a table that holds one decision. It ends where the next starts. */
typedef struct {
  uint64_t start;
  Item decision;
} Segment;

typedef struct {
  const Item *table; /* a row of `width` ids for each trigger */
  /* In place of a table that would be large and mostly the same. The first starts at 0. */
  const Segment *segments;
  const bool *listens; /* by id; the segments hold only for these */
  uint32_t segment_count;
  uint32_t width;
  uint32_t store;
  bool wide_ids;
  bool has_eventless, has_range_tests, has_expr_tests;
  const Expr *only_guard;               /* if all its expression tests have the same one */
  uint32_t tags[EVENTS_AND_TIMERS + 1]; /* the triggers that it handles, modulo 32 */
  const uint8_t *polled;                /* for each id, a bit for each poll that applies */
  uint8_t polls;                        /* those of any id */
} RegionPlan;

/* An observer or update hook. Its number follows those of the chart's callees. */
typedef struct {
  throng_occasion on;
  throng_state state; /* ROOT for all */
} Watch;

/* What a population has switched on. These compile into ops, so one that is off costs nothing. */
typedef struct {
  uint32_t flags; /* throng_feature */
  uint32_t readers;
  bool trace;
  const bool *watched; /* by state, if there is a probe; a plan has its own copy */
  bool mending;        /* agents have come from another chart */
  const Watch *watches;
  const throng_array *arrays;
  size_t watch_count, array_count;
} Features;

/* The first store of each feature, or 0. Those that there are several of lie side by side. */
typedef struct {
  uint32_t previous; /* by region */
  uint32_t disabled; /* a bit for each state, by id, 32 to a store */
  uint32_t paused_at, request, ties, keys;
  uint32_t stamps, stamp_count;
  const uint32_t *stamp_of; /* by state: the store with the time of its entry */
} FeatureStores;

typedef struct {
  throng_state state;
  const Program *program;
} Update;

/* What can complete the configuration of an agent that came from another chart. */
typedef struct {
  const Program *arrive;  /* it is active through a descendant, but was never entered */
  const Program *descend; /* it has no active child */
  const Program *begin;   /* it is a new region */
  const Program **timers; /* each starts one */
} Mending;

/* Where a scoped message may be taken, in document order. All zeros for anywhere. */
typedef struct {
  uint32_t first, last;
} Reach;

enum { MAX_STRIDE = MAX_PAYLOAD + sizeof(throng_symbol) + sizeof(throng_agent) + sizeof(Reach) };

typedef struct Plan {
  Features features;
  LIST(Store) stores; /* the chart's, then those of the features */
  Slot *slots;
  FeatureStores extra;
  /* A message is its payload, then the name, origin and reach, for those that are in use. */
  uint32_t payload_stride;
  uint32_t change_sets; /* for each reader */
  uint32_t registers;
  LIST(Update) updates;
  const Program **requests;  /* by state */
  Mending *mending;          /* by state */
  uint64_t unwatched_writes; /* columns that may change with no move to wake their guards */
  RegionPlan *regions;
  const Move *moves;
  const uint32_t *move_origins; /* with a probe: the index of its transition, from 1, or 0 */
  const Routine *routines;
  const RangeTest *range_tests;
  const ExprTest *expr_tests;
  const Expr *const *guards;
  LIST(Scan) scans;
  uint32_t move_count, routine_count, guard_count;
  uint32_t tags[EVENTS_AND_TIMERS + 1];
  Item start;
  Op stop;          /* exits all states */
  uint32_t depth;   /* of the deepest program */
  uint32_t busiest; /* the most regions that one trigger concerns */
  bool has_contests, shares_events;
  bool tracks_event; /* each lane's current event is kept */
  bool clears_event; /* and made empty when there is none */
} Plan;

static inline bool has_feature(const Plan *plan, throng_feature feature) {
  return plan->features.flags & feature;
}

/* Entering the top of the chart stands for any change. */
static inline uint32_t entered_set(throng_state state) { return 2 * state; }
static inline uint32_t exited_set(throng_state state) { return 2 * state + 1; }

/* Triggers: 0 matches nothing, then come the events by id, then these. */
static inline uint32_t eventless_trigger(const throng_chart *chart) {
  return chart->about.events + 1;
}

static inline uint32_t timer_trigger(const throng_chart *chart, uint32_t slot) {
  return chart->about.events + 2 + slot;
}

/* Call it within tg_try on both arenas. Null if the plan would be too large. */
const Plan *tg_make_plan(const throng_chart *chart, Features features, Arena *arena,
                         Arena *scratch);

size_t tg_bytes_per_agent(const Plan *plan);

#endif

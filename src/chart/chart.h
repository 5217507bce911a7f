/* The compiled chart. */
#ifndef THRONG_CHART_CHART_H
#define THRONG_CHART_CHART_H

#include "chart/limits.h"
#include "chart/program.h"

enum { ROOT = 0 }; /* the state that stands for the top of the chart, and its region */

/* A deadline is 32 bits, counted from its block's epoch. One that does not fit is DEADLINE_FAR, and
   lies whole in a second store. A delay below NEAR_DELAY always fits. */
#define DEADLINE_NONE UINT32_MAX
#define DEADLINE_FAR (UINT32_MAX - 1)
#define NEAR_DELAY (INT64_C(1) << 30)

typedef enum {
  STORE_OWN,
  STORE_SCRATCH, /* it matters only while a block is stepped, so agents do not carry it */
  STORE_SHARED,  /* one value for all lanes */
  STORE_HOSTED,  /* in the host's memory */
  STORE_ALIAS    /* the memory of the store `home` */
} StoreKind;

/* One array with a value for each lane. The first stores are the columns, by id. */
typedef struct {
  StoreKind kind;
  uint32_t size, stride;
  uint32_t home;
  Value initial;
} Store;

typedef struct {
  uint32_t slot;
  throng_time delay;
  const Expr *delay_expr;
  bool waits_for_message;
} Timer;

/* One deadline for each agent, shared by timers that never run together. Slots are numbered in the
   order that timers due at the same instant fire. */
typedef struct {
  uint32_t store;
  uint32_t far_store;                /* 0 if every delay is near */
  uint32_t held_payload, held_event; /* of the message that started the timer */
  Ids shared_sources;                /* the states that use it and later slots too */
} Slot;

typedef struct {
  throng_state_info about;
  Ids children, histories, transitions;
  Ids initial;          /* targets, as written */
  uint32_t order, last; /* its place in document order, and that of its last descendant */
  uint32_t region, depth;
  uint32_t id, last_id;                /* the same range, in its region's store */
  uint32_t regions_begin, regions_end; /* the regions below it */
  uint32_t record;                     /* of a history: its first store */
  const Program *on_entry, *on_exit, *on_initial, *on_update;
  const Program *on_reset;   /* of its local data; on_entry begins with it */
  const Program *on_arrival; /* on_entry less its components */
  LIST(Timer) timers;
  uint32_t first_slot, end_slot; /* of the timers in and below it */
  bool has_eventless;
  uint32_t watchers; /* region_bit of each region with an eventless In() of a state below it */
} State;

/* The top of the chart, or a child of a parallel state, down to atomic and parallel states. Its
   store holds the id of its innermost active state, or 0. Regions are in document order. */
typedef struct {
  throng_state top;
  uint32_t store;
  uint32_t depth;
  Ids states;       /* by id; the first entry is unused */
  uint64_t columns; /* what its eventless guards read */
  bool calls_host;  /* in one of them, which may then read anything */
  bool observed;    /* an action asks about it, so its store must be right within a microstep */
} Region;

/* Sets of regions only serve to skip work, so two regions may share a bit. It fits an item's tag.
 */
static inline Item region_bit(uint32_t region) { return make_item(0, 1U << region % TAG_BITS); }
#define ALL_REGIONS (~(Item)LANE_MASK)

typedef enum { ON_EVENT, ON_TIMER, ON_NOTHING } Cause;

typedef struct {
  throng_transition id; /* of both halves of a delayed one; 0 for a deferral */
  Cause cause;
  throng_state source;
  throng_state domain; /* it exits all that is active below this state, if it has targets */
  Ids targets, events;
  uint32_t timer; /* among those of its source */
  throng_reset reset;
  const Expr *guard;         /* null if it has none */
  const Expr *due;           /* whether its timer is due too, when an earlier one fires */
  const Expr *weight, *draw; /* the transitions of one weighted choice have the same draw */
  const Program *prelude;    /* runs before any exit */
  const Program *actions;
  bool starts_timer; /* the half of a delayed transition that takes the message */
  bool defers;
  const char *event_text; /* of a delayed one, which is known by this across edits */
} Transition;

typedef struct {
  throng_type type;
  uint16_t *offsets; /* by event; just past the payload if the event lacks the field */
} Field;

/* One component. */
typedef struct {
  throng_state state;
  bool while_inactive;
  const Program *apply;
} Holder;

/* What a column needs besides its store. A vector's programs are kept with its own id. */
typedef struct {
  const Program *reset;   /* of a local one */
  LIST(Holder) holders;   /* in document order */
  const Program *rebuild; /* saves its value and applies all that hold */
  uint64_t signature;     /* tells whether an edit has changed its components */
  uint32_t saved;         /* the store that keeps its value while any holds */
} Upkeep;

struct throng_chart {
  Arena arena;
  throng_chart_info about;
  State *states; /* by id, from ROOT */
  throng_state *by_order;
  LIST(Region) regions;
  Ids regions_post_order;
  LIST(Transition) transitions;
  throng_transition_info *transition_infos;
  throng_column_info *columns;
  Upkeep *upkeep; /* by column */
  throng_event_info *events;
  throng_symbol *event_names;
  LIST(throng_callee_info) callees;
  Field *fields;
  uint32_t field_count;
  Map state_ids, column_ids, event_ids, symbols;
  Map exact_events; /* for each that is matched exactly, what stands for longer names, or 0 */

  LIST(Store) stores;
  LIST(Slot) slots;
  /* Scratch stores: each lane's current event, and which timers of a source are due. */
  uint32_t payload_store, event_store, due_store;
  /* These are 0 if the chart has no use for them. The last slot holds the earliest deadline of an
   agent's delayed sends, and its stream is its identity and progress, for random draws. */
  uint32_t sends_store, deferred_store, stream_store;
  uint32_t
      payload_size; /* of the largest event; the name and the origin follow, if they are read */
  uint32_t registers;
  throng_time shortest_delay; /* of any timer; 0 if one is computed */

  bool reads_name, reads_origin, tracks_event;
  bool reads_any_event;  /* in code that also runs with no event, which must then read as empty */
  bool polls_event;      /* any event may change the answer of an eventless guard */
  bool repeats_instants; /* a timer may start and fire at one instant */
  bool has_shared_sources;
  bool reaches_others; /* other than by messages */

  const struct Plan *plan;
  throng_builder *source; /* its descriptors, as they were given */
};

static inline bool is_history(const State *state) {
  return state->about.kind == THRONG_SHALLOW_HISTORY || state->about.kind == THRONG_DEEP_HISTORY;
}

static inline bool is_parallel(const State *state) {
  return state->about.kind == THRONG_PARALLEL && state->children.count;
}

static inline bool is_leaf(const State *state) {
  return !state->children.count || is_parallel(state);
}

static inline bool is_top_final(const State *state) {
  return state->about.kind == THRONG_FINAL && state->about.parent == ROOT;
}

/* Is `inner` the state `outer`, or below it? */
static inline bool contains(const State *outer, const State *inner) {
  return inner->order >= outer->order && inner->order <= outer->last;
}

static inline bool is_below(const State *inner, const State *outer) {
  return inner != outer && contains(outer, inner);
}

static inline const State *parent_of(const throng_chart *chart, const State *state) {
  return &chart->states[state->about.parent];
}

/* Where a deep history keeps the id of a region below its parent. */
static inline uint32_t deep_record(const State *parent, const State *history, uint32_t region) {
  return history->record + 1 + region - parent->regions_begin;
}

/* The next state out within the region, or null at its top. */
static inline const State *outward(const throng_chart *chart, const State *state) {
  return state->id == 1 ? NULL : parent_of(chart, state);
}

/* Is the state active, given the id in its region's store? */
static inline bool covers_id(const State *state, uint32_t id) {
  return id >= state->id && id <= state->last_id;
}

static inline Op arm_timer(const Timer *timer) {
  return (Op){.kind = DO_ARM,
              .index = timer->slot,
              .expr = timer->delay_expr,
              .value.bits = timer->delay_expr ? 0 : (uint64_t)timer->delay};
}

static inline uint32_t origin_offset(const throng_chart *chart) {
  return chart->payload_size + (chart->reads_name ? (uint32_t)sizeof(throng_symbol) : 0);
}

/* Can one configuration hold both states? */
static inline bool can_overlap(const throng_chart *chart, const State *a, const State *b) {
  if (contains(a, b) || contains(b, a)) return true;
  while (!contains(a, b)) a = parent_of(chart, a);
  return is_parallel(a);
}

/* Looks up a name, then each shorter prefix of it, then "*". A prefix that is in `exact`, which may
   be null, gives its stand-in. */
uint32_t tg_match_prefix(const Map *events, const Map *exact, const char *name, size_t length);

const throng_field_info *tg_field_named(const throng_event_info *event, const char *name);

#endif

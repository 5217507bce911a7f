/* The stepper's working memory. */
#ifndef THRONG_STEP_STEPPER_H
#define THRONG_STEP_STEPPER_H

#include "base/bits.h"
#include "step/deadlines.h"
#include "step/engine.h"
#include "step/envelopes.h"
#include "step/lookahead.h"

enum {
  TILE = 256, /* expressions take this many lanes at a time, to stay in the nearest cache */
  REGISTER_SIZE = TILE * sizeof(Value),
  TRAIL = 32,            /* the states remembered for the report of an endless loop */
  MESSAGES_PER_LANE = 3, /* an inbox is dealt in windows of this many times its lanes */
  EARLY_ROUNDS = 3,      /* each has a plane of payloads */
  LINES_PER_WORD = 3,    /* what a scan fetches ahead for each 64 lanes */
  TRAFFIC_SUMS = 4,      /* a probe counts each move in this many parts */
  SCAN_LANES = 1024      /* scans take this many at a time */
};

/* The moves that one region chose. */
typedef struct {
  Items moves;
  uint32_t region;
} Choice;

/* Items with the same key. */
typedef struct {
  Items list;
  uint32_t key;
} Group;

typedef struct {
  Group *items;
  uint32_t count;
} Groups;

/* One lane's count toward the microstep limit. */
typedef struct {
  uint64_t last_microstep;
  uint32_t count, instant;
} Spent;

/* One lane's state while conflicts are resolved. */
typedef struct {
  uint32_t unanswered; /* a bit for each depth at which a region chose nothing */
  uint32_t claimed;    /* in document order, the end of the last domain that is exited */
} Contest;

/* How far a lane has got in trying its deferred events again. */
typedef struct {
  uint32_t last_kept; /* the letter before the next one to try, or 0 */
  bool is_trying;
  bool has_one_open; /* as its current event */
} Retry;

struct throng_stepper {
  const Roster *roster;
  const throng_chart *chart;
  const Plan *plan;
  size_t size;
  uint32_t lanes;
  Tally tally;

  /* The block at hand. */
  Block *block;
  uint32_t first_slot, words;
  uint8_t **stores;
  uint32_t **deadlines; /* by slot */
  throng_time dt;
  bool moved;
  bool is_sweep; /* of an update or a poll: lists are sorted and untagged, and there is no event */
  bool may_act;  /* the host's code is running, and not as a guard */
  uint32_t followed_count;
  uint16_t followed[THRONG_MAX_FOLLOWED]; /* the lanes that the probe follows */

  /* Each lane's time since the epoch is now[lane & now_mask]: timers give each lane its own. */
  uint32_t *now;
  uint32_t now_mask;

  /* The microstep at hand. */
  Choice *choices;
  uint32_t choice_count;
  Items woken; /* tagged with the regions to settle */
  Item woken_regions;
  uint64_t microstep;
  uint64_t first_microstep; /* of those that count toward one limit */
  uint32_t head_start;      /* those taken before it */
  bool counts_by_lane;      /* until then, all lanes that still move have taken just those */

  bool doomed; /* some lanes may have to be stopped once it is over */
  uint64_t looping[BLOCK_WORDS], starving[BLOCK_WORDS], overflowing[BLOCK_WORDS];

  Mailroom raised;
  Items waiting; /* the lanes that may have raised or deferred events to take */

  /* By lane. */
  uint32_t *raised_tails;
  uint16_t *first_message, *position;
  uint8_t *marks; /* a stamp, to tell the lanes of one list */
  uint8_t stamp;
  bool *is_waiting;
  uint8_t *dealt; /* how many messages of the window at hand */
  Spent *spent;
  uint32_t *firings; /* in a step that moves the epoch */
  uint16_t (*trail)[TRAIL];
  Contest *contests;

  Retry *retries;
  uint32_t *call_slots;

  uint16_t *next_message;
  uint32_t *touches; /* by store: about how many of its values this block has used */
  Lookahead ahead;
  uint64_t (*traffic)[TRAFFIC_SUMS]; /* by move, if there is a probe */
  uint32_t *key_counts;
  Task *tasks;
  uint8_t *registers;
  uint8_t *stack; /* its top; lists are borrowed from it, and given back by resetting it */
};

static inline void *borrow_bytes(Stepper *s, size_t size) {
  uint8_t *memory = s->stack;
  s->stack += round_up(size, CACHE_LINE);
  return memory;
}

static inline Item *borrow(Stepper *s, uint32_t count) {
  return borrow_bytes(s, (count + LIST_SLACK) * sizeof(Item));
}

static inline uint32_t lane_now(const Stepper *s, uint32_t lane) {
  return s->now[lane & s->now_mask];
}

static inline throng_time lane_time(const Stepper *s, uint32_t lane) {
  return s->block->epoch + lane_now(s, lane);
}

static inline Deadlines deadlines_of(const Stepper *s, uint32_t slot) {
  return (Deadlines){s->deadlines[slot], (throng_time *)s->stores[s->plan->slots[slot].far_store],
                     s->block->epoch};
}

static inline void set_deadline(Stepper *s, uint32_t slot, uint32_t lane, throng_time deadline) {
  write_deadline(deadlines_of(s, slot), lane, deadline);
  s->moved = true;
}

static inline Column column_of(const Stepper *s, uint32_t store) {
  const Store *about = &s->plan->stores.items[store];
  return (Column){s->stores[store], about->stride, about->size};
}

static inline void add_waiting(Stepper *s, uint32_t lane) {
  if (!s->is_waiting[lane]) s->waiting.items[s->waiting.count++] = lane;
  s->is_waiting[lane] = true;
}

static inline uint8_t new_stamp(Stepper *s) {
  if (RARELY(s->stamp == UINT8_MAX)) {
    memset(s->marks, 0, s->lanes);
    s->stamp = 0;
  }
  return ++s->stamp;
}

static inline void touch(const Stepper *s, uint32_t store, uint32_t count) {
  s->touches[store] += count;
}

static inline uint32_t region_id(const Stepper *s, uint32_t region, uint32_t lane) {
  const RegionPlan *plan = &s->plan->regions[region];
  return read_id(s->stores[plan->store], plan->wide_ids, lane);
}

static inline bool is_done(const Stepper *s, uint32_t lane) {
  const throng_chart *chart = s->chart;
  return is_top_final(
      &chart->states[chart->regions.items[ROOT].states.items[region_id(s, ROOT, lane)]]);
}

static inline uint8_t *lane_payload(const Stepper *s, uint32_t lane) {
  return s->stores[s->chart->payload_store] + (size_t)lane * s->plan->payload_stride;
}

static inline uint16_t *lane_events(const Stepper *s) {
  return (uint16_t *)s->stores[s->chart->event_store];
}

/* Each event and each move gives a lane new random draws. The step is that of SplitMix64. */
static inline void advance_streams(const Stepper *s, Items list) {
  if (!s->chart->stream_store) return;
  uint64_t *streams = (uint64_t *)s->stores[s->chart->stream_store];
  for (uint32_t i = 0; i < list.count; i++)
    streams[lane_of(list.items[i])] += UINT64_C(0x9E3779B97F4A7C15);
}

static inline void start_counting(Stepper *s, uint32_t head_start) {
  s->first_microstep = s->microstep + 1;
  s->head_start = head_start;
  s->counts_by_lane = false;
}

/* Are these adjacent lanes, in order?  */
static inline bool is_run(const Stepper *s, Items list) {
  return s->is_sweep && list.items[list.count - 1] - list.items[0] == list.count - 1;
}

static inline Items tile_of(Items list, uint32_t start) {
  return (Items){list.items + start, MIN(list.count - start, TILE)};
}

#endif

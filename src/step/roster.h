/* The agents of one chart as the stepper sees them: stores of lanes, cut into blocks. Stepping a
   block touches nothing outside it. */
#ifndef THRONG_STEP_ROSTER_H
#define THRONG_STEP_ROSTER_H

#include "base/bits.h"
#include "base/memory.h"
#include "chart/plan.h"
#include "step/handles.h"

#include <stdatomic.h>
#include <string.h>
#include <throng/outputs.h>
#include <throng/probe.h>
#include <throng/world.h>

/* In a slot's generation while it is empty. */
#define VACANT (UINT32_C(1) << 31)

/* Working memory for stepping one block at a time. */
typedef struct throng_stepper Stepper;

/* Lists of delayed or internal messages, one for each lane. See letters.h. */
typedef struct {
  Buffer letters;
  uint32_t count; /* that are in use */
  /* The free ones are a stack in several chains, so that the next of each can be fetched early. */
  uint32_t free_count, first_free[8];
} Mailroom;

/* See throng_world_desc. */
typedef struct {
  uint32_t microsteps, firings, queue, backlog;
} Limits;

/* Agents that ran out of memory as they were despawned, with none to say so either. Their slots may
   be filled again, so only the first is known. */
typedef struct {
  uint64_t count;
  throng_agent first, first_identity;
} Losses;

enum { HOT_STORES = 24 };

typedef struct {
  throng_time now, epoch;
  uint64_t last_step;     /* the number of the last step of the world that it had */
  uint32_t next_deadline; /* no timer is due before it */
  uint32_t used;          /* the lanes that have ever held an agent */
  uint32_t alive_count, fresh_count, deaf_count, paused_count;
  uint16_t hot_count, hot[HOT_STORES]; /* the stores that its last step used much of */
  bool any_unsettled, any_requested, any_resumed, any_unreported;
  uint32_t first_leaving, end_leaving; /* the words of that set that may not be empty */
  Stepper *stepper;                    /* while one is at work on it */
  size_t vetted_mail; /* the start of its inbox that has nothing for an empty slot */
  Buffer held_mail;   /* for paused agents */
  Buffer records, record_data;
  size_t record_load;     /* what they count for against the backlog limit */
  size_t records_waiting; /* how many of them the end of this step has had to leave */
  Buffer shares;          /* of that load, once it is past the limit. See backlog.c. */
  Mailroom letters;       /* delayed, deferred, and ties */
  Losses losses;
  uint64_t alive[BLOCK_WORDS];
  uint64_t fresh[BLOCK_WORDS]; /* yet to start */
  uint64_t deaf[BLOCK_WORDS];  /* despawned, stopped or paused */
  uint64_t paused[BLOCK_WORDS];
  uint64_t traced[BLOCK_WORDS];
  uint64_t unsettled[BLOCK_WORDS]; /* in a way that no poll would find */
  uint64_t requested[BLOCK_WORDS];
  uint64_t unreported[BLOCK_WORDS]; /* stopped, with no memory to say so */
  uint64_t leaving[BLOCK_WORDS];    /* about to be despawned */
  uint64_t named[BLOCK_WORDS];      /* by the selection at hand; otherwise empty */
} Block;

static inline uint32_t words_of(const Block *block) { return (block->used + 63) / 64; }

typedef struct {
  throng_callback callback;
  void *context;
} Hook;

typedef struct {
  void (*see)(void *context, const throng_sighting *sighting);
  void *context;
  throng_agent followed[THRONG_MAX_FOLLOWED];
  size_t followed_count;
  uint64_t traffic[]; /* by transition, less what the steppers have yet to hand over */
} Probe;

/* It is the first member of a population, so a pointer to one points to the other. */
typedef struct {
  const throng_chart *chart;
  const Plan *plan;
  const throng_allocator *allocator;
  const Map *symbols;
  const Buffer *peers; /* a pointer to each population of the world, by number from 1, or null */
  const Hook *hooks;   /* by number */
  uint32_t number;     /* of the population */
  Limits limits;
  uint32_t slot_count;
  uint64_t seed;
  const throng_profiler *profiler;
  Probe *probe;
  _Atomic uint64_t host_written; /* column_bit of each column that the host may write */

  uint8_t **stores;
  uint32_t *generations;
  uint64_t *changes; /* by block, reader and set, a bitset */
  Block *blocks;
  Buffer *inboxes; /* by block: for each message an item with its event, then its payload */
} Roster;

static inline void begin_zone(const throng_profiler *profiler, throng_zone zone) {
  if (RARELY(profiler->begin)) profiler->begin(profiler->context, zone);
}

static inline void end_zone(const throng_profiler *profiler, throng_zone zone) {
  if (RARELY(profiler->end)) profiler->end(profiler->context, zone);
}

#define IN_ZONE(profiler, zone, call) (begin_zone(profiler, zone), call, end_zone(profiler, zone))

static inline throng_agent agent_in(const Roster *roster, uint32_t slot) {
  return ((throng_agent)roster->number << SLOT_BITS | slot) << GENERATION_BITS |
         (roster->generations[slot] & MAX_GENERATION);
}

/* 0 if it has none. */
static inline throng_agent key_in(const Roster *roster, uint32_t slot) {
  uint32_t store = roster->plan->extra.keys;
  return store ? ((const throng_agent *)roster->stores[store])[slot] : 0;
}

/* What the chart knows an agent as. */
static inline throng_agent identity_in(const Roster *roster, uint32_t slot) {
  throng_agent key = key_in(roster, slot);
  return key ? key : agent_in(roster, slot);
}

/* THRONG_OK, THRONG_DESPAWNED or THRONG_BAD_AGENT. */
static inline throng_status check_agent(const Roster *roster, throng_agent agent) {
  uint32_t slot = agent_slot(agent), generation = agent_generation(agent);
  if (agent_population(agent) != roster->number || slot >= roster->slot_count)
    return THRONG_BAD_AGENT;
  uint32_t current = roster->generations[slot];
  if (generation == current) return THRONG_OK;
  return generation && generation <= (current & MAX_GENERATION) ? THRONG_DESPAWNED
                                                                : THRONG_BAD_AGENT;
}

static inline throng_population *peer_of(const Buffer *peers, throng_agent agent) {
  size_t index = (size_t)agent_population(agent) - 1;
  return index < peers->size / sizeof(throng_population *)
             ? ((throng_population **)peers->data)[index]
             : NULL;
}

static inline uint64_t *change_set(const Roster *roster, uint32_t block, uint32_t reader,
                                   uint32_t set) {
  const Plan *plan = roster->plan;
  return roster->changes +
         (((size_t)block * plan->features.readers + reader) * plan->change_sets + set) *
             BLOCK_WORDS;
}

static inline uint32_t read_id(const void *ids, bool wide, size_t lane) {
  return wide ? ((const uint16_t *)ids)[lane] : ((const uint8_t *)ids)[lane];
}

#endif

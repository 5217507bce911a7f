/* Loading saved agents into a population. Everything is matched by name, so loading into the same
   chart and into an edited one are one path. */
#ifndef THRONG_SNAPSHOT_LOADER_H
#define THRONG_SNAPSHOT_LOADER_H

#include "snapshot/image.h"

/* A value that goes from a track to a timer slot or a store. */
typedef struct {
  const Track *from;
  uint32_t to;
} Carry;

/* Where agents with one saved configuration end up. */
typedef struct {
  uint32_t *ids;  /* by region */
  uint64_t *kept; /* the states that were active and still are */
  LIST(Carry) timers;
  LIST(Carry) stamps;
  Ids chores;
  bool moved;
  bool done;      /* in a top-level final state */
  bool disturbed; /* a state is newly active, or one that both charts have no longer is */
} Placement;

/* What is left to do for an agent once it is in place, in the order of these numbers. */
typedef enum { RESET_COLUMN, REBUILD_COLUMN, MEND_STATE } ChoreKind;
enum { ARRIVE, FIRST_TIMER, DESCEND = FIRST_TIMER + MAX_TIMERS_OF_A_STATE, BEGIN };

/* `subject` is a column, or a state's place in document order. */
static inline uint32_t make_chore(ChoreKind kind, uint32_t subject, uint32_t part) {
  return (uint32_t)kind << 24 | subject << 8 | part;
}

/* The tracks of one column of the chart. Each is null if the snapshot has none that fits. */
typedef struct {
  const Track *values, *held, *saved;
} ColumnSource;

typedef struct Loader {
  Attempt *attempt;
  const Saved *saved;
  const throng_chart *chart;
  throng_report *report;
  throng_state *states; /* by saved state; ROOT if it is gone */
  uint32_t *old_states; /* the other way */
  throng_event *events;
  throng_symbol *event_names;
  Map saved_events;   /* by name */
  Map *closer_events; /* by a message's full name, as they come up */
  ColumnSource *columns;
  const Track **timer_tracks, **stamp_tracks; /* by number, up to that of the tracks */
  const SavedDelay ***delays; /* by state and timer: what it carries on from, or null */
  struct Loader *peers;       /* one for each population of the snapshot */
  uint32_t peer_count;

  /* For one pass over the agents. */
  throng_population *target;
  const throng_agent *handles;  /* their new ones, unless they keep those that they had */
  const Placement **placements; /* null for an agent that has yet to start */
  LIST(uint64_t) chores;        /* a block, a chore and a lane, from the top bit down */
  LIST(Task) tasks;             /* the same, grouped; the rank is the block and chore */
} Loader;

static inline uint32_t slot_for(const Loader *l, size_t agent) {
  return agent_slot(l->handles ? l->handles[agent] : saved_handle(l->saved, agent));
}

static inline Arena *arena_of(const Loader *l) { return &l->attempt->arena; }

ALWAYS_INLINE void store_value(const Roster *roster, uint32_t store, uint32_t slot,
                               uint64_t value) {
  WITH_SIZE(roster->plan->stores.items[store].size,
            memcpy(value_at(roster, store, slot), &value, MIN(SIZE, sizeof value)))
}

/* mapping.c */
void tg_learn_symbols(Attempt *attempt, const Image *image, throng_world *world);
void tg_map_names(Loader *l);
throng_state tg_map_state(const Loader *l, uint64_t saved); /* checked */
throng_event tg_map_event(const Loader *l, uint32_t saved, throng_symbol full_name);
throng_agent tg_map_agent(const Loader *l, throng_agent agent);
void tg_need_feature(const Loader *l, throng_feature feature, const char *what);

/* report.c */
void tg_report_names(const Loader *l);
void tg_finish_report(throng_report *report);

/* placing.c: the saved states of one agent, in these tracks, as ids by region. Only states within
 * `top` count. */
typedef LIST(const Track *) Tracks;
void tg_place_states(const Loader *l, Tracks tracks, uint32_t agent, const State *top,
                     uint32_t *ids);
const Placement *tg_place_agent(const Loader *l, Tracks tracks, uint32_t agent);

/* load_*.c. The target has a new agent in each slot that is to be filled. */
void tg_load_tracks(Loader *l);
void tg_load_columns(Loader *l); /* a part of that, once the agents are placed */
void tg_load_entries(Loader *l);

typedef struct {
  throng_event event;
  Trailer trailer;
  _Alignas(8) uint8_t payload[MAX_STRIDE];
} Message;

/* False if the chart no longer has its event or scope. The trailer is left for the caller to write.
 */
bool tg_decode_message(const Loader *l, const Entry *entry, Message *message);
void tg_load_mail(const Loader *l, const Entry *entry, uint32_t slot);
void tg_empty_ring(const Roster *roster, uint32_t store, uint32_t slot); /* the store may be 0 */

/* mend.c */
void tg_add_chore(Loader *l, uint32_t slot, uint32_t chore);
void tg_prepare_mending(Loader *l, throng_population *population);
bool tg_mend(const Loader *l, throng_population *population); /* false if memory ran out */

/* unspawn.c: takes back the last spawn, and all that was loaded into its agents. */
void tg_unspawn(throng_population *population, const throng_agent *agents, uint32_t count,
                uint32_t slots_before);

/* restore.c. Give the first three members, and release the attempt's arena afterwards. Until then
   the loaders stay usable, with the live populations as their targets. */
typedef struct {
  throng_world *world;
  const void *bytes;
  size_t size;
  bool is_reload, committed;
  Attempt attempt;
  throng_report report;
  Image image;
  throng_population **populations;
  Loader *loaders;
  uint32_t count;
} Restoring;

throng_status tg_restore(Restoring *restoring, throng_report *report);

/* Fills the report, and returns the status. */
throng_status tg_refuse(throng_status status, throng_report *report);

#endif

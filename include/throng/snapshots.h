/* Saving, restoring, rolling back and hashing a world, and moving agents to another chart. All of
   these are for between steps. */
#ifndef THRONG_SNAPSHOTS_H
#define THRONG_SNAPSHOTS_H

#include <throng/base.h>
#include <throng/selection.h>
#include <throng/world.h>

/* Of all that decides what the agents will do. It is the same on every platform. */
THRONG_API throng_status throng_hash(const throng_world *world, uint64_t *hash);

/* Each call here that gives bytes fills the struct anew, so release what it held first. */
THRONG_API throng_status throng_save(const throng_world *world, throng_bytes *snapshot);

/* What came of loading agents. If their chart is the one that they were saved with, all but
   `agents` is zero. */
typedef struct throng_report {
  uint64_t agents;
  uint64_t moved; /* those whose active states changed */
  uint64_t lost_timers, lost_messages;
  uint32_t lost_states, new_states, lost_columns, new_columns;
  char text[1024];    /* the same in words, with names */
  throng_error error; /* the cause of a failure */
} throng_report;

/* Replaces the state of the world. It must have the populations that were saved, made in the same
   order. Their charts may have been edited since. `report` may be null. */
THRONG_API throng_status throng_restore(throng_world *world, const void *snapshot, size_t size,
                                        throng_report *report);

/* These two go through a file, which is replaced whole or not at all. */
THRONG_API throng_status throng_save_file(const throng_world *world, const char *path,
                                          throng_error *error);
THRONG_API throng_status throng_restore_file(throng_world *world, const char *path,
                                             throng_report *report);

/* The same for any bytes, such as a recording. `allocator` and `error` may be null. */
THRONG_API throng_status throng_write_file(const char *path, const void *data, size_t size,
                                           throng_error *error);
THRONG_API throng_status throng_read_file(const char *path, const throng_allocator *allocator,
                                          throng_bytes *bytes, throng_error *error);

/* Makes a population anew, as a rule with an edited chart, and carries its agents over with their
   handles. The pointer stays valid; ids and column pointers must be looked up again. */
THRONG_API throng_status throng_reload(throng_population *population,
                                       const throng_population_desc *desc, throng_report *report);

/* Copies some agents, for throng_import. */
THRONG_API throng_status throng_export(throng_selection agents, throng_bytes *bytes);

/* Adds exported agents to a population of any world and chart. Returns how many, or a status. The
   first `capacity` of their new handles go to `agents`, in the order of their old slots. */
THRONG_API int64_t throng_import(throng_population *population, const void *bytes, size_t size,
                                 throng_agent *agents, size_t capacity, throng_report *report);

/* Removes agents that were exported to live elsewhere. No exit action runs, and nothing is counted
   as dropped. */
THRONG_API throng_status throng_evict(throng_selection agents);

/* A snapshot of all but the agents, to restore before importing them. This and throng_evict give
   THRONG_BUSY while messages from a dispatch or despawn wait for the next step's end, since no
   export holds those. */
THRONG_API throng_status throng_save_empty(const throng_world *world, throng_bytes *snapshot);

/* The sum of a hash of each agent. For agents with keys, it depends neither on their slots nor on
   how they are split over worlds. */
THRONG_API throng_status throng_hash_agents(throng_selection agents, uint64_t *sum);

typedef struct throng_difference {
  throng_agent agent; /* 0 if it is not about one agent */
  char column[128];   /* or what else differs, such as "state" or "timer" */
  char text[1024];    /* with both values; or else the cause of a failure */
} throng_difference;

/* Returns 0 if two snapshots have the same hash, a status, or 1 with their first difference.
   `allocator` may be null. */
THRONG_API int throng_compare(const void *first, size_t first_size, const void *second,
                              size_t second_size, const throng_allocator *allocator,
                              throng_difference *difference);

/* A plain copy of one world's state, for rollback. It is void once a population is made, destroyed
   or reloaded. */
typedef struct throng_checkpoint throng_checkpoint;

/* Makes one if `*checkpoint` is null, or else reuses its memory. */
THRONG_API throng_status throng_capture(const throng_world *world, throng_checkpoint **checkpoint);
THRONG_API throng_status throng_rollback(throng_world *world, const throng_checkpoint *checkpoint);
THRONG_API size_t throng_checkpoint_size(const throng_checkpoint *checkpoint); /* bytes copied */
THRONG_API void throng_checkpoint_destroy(throng_checkpoint *checkpoint);

#endif

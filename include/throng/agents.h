/* Agents and their data. An agent is one slot of every column of its population. */
#ifndef THRONG_AGENTS_H
#define THRONG_AGENTS_H

#include <throng/base.h>

/* Takes the lowest free slots and fills their columns. The agents start in the next step, so the
   host can write their columns first. `agents` receives `count` handles, and may be null. */
THRONG_API throng_status throng_spawn(throng_population *population, size_t count,
                                      throng_agent *agents);

/* One more than the highest slot ever used: the length of every column. */
THRONG_API uint32_t throng_slot_count(const throng_population *population);

THRONG_API uint32_t throng_slot_of(throng_agent agent);

/* 0 if the slot is empty. */
THRONG_API throng_agent throng_agent_at(const throng_population *population, uint32_t slot);

/* Null if that population is destroyed. */
THRONG_API throng_population *throng_population_of(const throng_world *world, throng_agent agent);

/* A column as a plain array, indexed by slot. Null if there is no such column of that type.
   A shared column is an array of one, a local one is valid for the agents in its state, and a
   vector is read by component. The array moves when throng_spawn outgrows the population's
   capacity.

   The host may write through throng_column_write at any time between steps, without telling the
   library. So from that call on, each step scans the eventless guards that read the column. */
THRONG_API const void *throng_column_read(const throng_population *population, throng_column column,
                                          throng_type type);
THRONG_API void *throng_column_write(throng_population *population, throng_column column,
                                     throng_type type);

/* One agent's value of any column, of `size` bytes. A local one is THRONG_INACTIVE outside its
   state. Setting has the same effect on later steps as throng_column_write, and a recording
   keeps it. */
THRONG_API throng_status throng_get(const throng_population *population, throng_agent agent,
                                    throng_column column, void *value, size_t size);
THRONG_API throng_status throng_set(throng_population *population, throng_agent agent,
                                    throng_column column, const void *value, size_t size);

typedef enum throng_phase {
  THRONG_PHASE_GONE, /* despawned, or never an agent of this population */
  THRONG_PHASE_NEW,  /* spawned since the last step: in no state yet */
  THRONG_PHASE_RUNNING,
  THRONG_PHASE_DONE,    /* in a top-level final state */
  THRONG_PHASE_STOPPED, /* frozen at a limit, such as that of an endless loop */
  THRONG_PHASE_PAUSED
} throng_phase;

THRONG_API throng_phase throng_agent_phase(const throng_population *population, throng_agent agent);

/* False also for a bad handle or id. */
THRONG_API bool throng_is_in(const throng_population *population, throng_agent agent,
                             throng_state state);

/* Writes up to `capacity` active states, parents included, in document order. Returns how many
   there are in all, or a status. */
THRONG_API int64_t throng_active_states(const throng_population *population, throng_agent agent,
                                        throng_state *states, size_t capacity);

/* The atomic or parallel state that the agent last left, in the region that holds `within` (0 for
   the top of the chart). Returns that state, 0 if there is none yet, or a status. */
THRONG_API int64_t throng_previous_state(const throng_population *population, throng_agent agent,
                                         throng_state within);

/* Each returns a time, or a status such as THRONG_INACTIVE. Time spent paused does not count. A
   state's timers are numbered from 0, in document order. */
THRONG_API throng_time throng_time_in_state(const throng_population *population, throng_agent agent,
                                            throng_state state);
THRONG_API throng_time throng_time_left(const throng_population *population, throng_agent agent,
                                        throng_state source, uint32_t timer);

/* How many agents are in each state, at counts[id - 1]. It is quicker than a count for each. */
THRONG_API throng_status throng_census(const throng_population *population, uint32_t *counts,
                                       size_t capacity);

/* The current state as a column of small numbers, for a switch or an engine's own enum: for each
   slot, the index of the first of `states` that is active, or else `count`, which is at most 255.
   `capacity` must cover throng_slot_count. */
THRONG_API throng_status throng_classify(const throng_population *population,
                                         const throng_state *states, size_t count, uint8_t *column,
                                         size_t capacity);

#endif

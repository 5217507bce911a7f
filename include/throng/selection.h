/* One way to name a set of agents, for every call that acts on many:

     throng_count(throng_in(throng_all(units), fleeing))

   A selection is a plain value, worked out when it is used. It borrows the arrays it is given. */
#ifndef THRONG_SELECTION_H
#define THRONG_SELECTION_H

#include <throng/agents.h>
#include <throng/base.h>

enum { THRONG_MAX_TERMS = 12 };

/* Make one with the functions below; all members but the first are private. */
typedef struct throng_selection {
  throng_population *population;
  const void *items;
  uint64_t first, count;
  uint8_t source, term_count, reader;
  uint8_t tests[THRONG_MAX_TERMS];
  throng_state states[THRONG_MAX_TERMS];
} throng_selection;

/* Empty slots and despawned agents are left out, and an agent named twice counts once. */
THRONG_API throng_selection throng_all(throng_population *population);
THRONG_API throng_selection throng_these(throng_population *population, const throng_agent *agents,
                                         size_t count);
THRONG_API throng_selection throng_range(throng_population *population, uint32_t first_slot,
                                         uint32_t count);

/* One bit for each slot: slot n is bit n % 64 of word n / 64. */
THRONG_API throng_selection throng_masked(throng_population *population, const uint64_t *mask,
                                          size_t words);

/* Using this one after the agent is despawned gives THRONG_DESPAWNED. */
THRONG_API throng_selection throng_one(throng_population *population, throng_agent agent);

/* These narrow a selection, up to THRONG_MAX_TERMS times. */
THRONG_API throng_selection throng_in(throng_selection agents, throng_state state);
THRONG_API throng_selection throng_not_in(throng_selection agents, throng_state state);

THRONG_API throng_selection throng_in_phase(throng_selection agents, throng_phase phase);

/* Widens the last of those terms: throng_or_in(throng_in(all, idle), patrol). */
THRONG_API throng_selection throng_or_in(throng_selection agents, throng_state state);

/* Changes pile up over any number of steps until their reader clears them, so it sees each once.
   A state that was passed through is both entered and exited. Initial states count as entered. */
THRONG_API throng_selection throng_entered(throng_selection agents, throng_state state);
THRONG_API throng_selection throng_exited(throng_selection agents, throng_state state);
THRONG_API throng_selection throng_changed(throng_selection agents);
THRONG_API throng_selection throng_as_reader(throng_selection agents, uint32_t reader); /* from 0 */
THRONG_API throng_status throng_clear_changes(throng_population *population, uint32_t reader);

/* Each returns the number of agents selected, or a status. None allocates. */
THRONG_API int64_t throng_count(throng_selection agents);

/* Writes up to `capacity` slots, and may overwrite the rest of the array. */
THRONG_API int64_t throng_list(throng_selection agents, uint32_t *slots, size_t capacity);

/* Overwrites `words` words, which must cover throng_slot_count bits. */
THRONG_API int64_t throng_mask(throng_selection agents, uint64_t *mask, size_t words);

typedef struct throng_run {
  uint32_t first, count;
} throng_run;

/* Writes up to `capacity` runs of adjacent slots. Returns the number of runs, or a status. */
THRONG_API int64_t throng_runs(throng_selection agents, throng_run *runs, size_t capacity);

/* Runs the exit actions of each agent's active states, and frees its slot. */
THRONG_API throng_status throng_despawn(throng_selection agents);

#endif

/* What must hold of any world between steps. */
#ifndef FUZZ_CHECKS_H
#define FUZZ_CHECKS_H

#include "budget.h"

/* Agents are in legal states, and the queries agree on them. */
void check_agents(throng_world *world);

/* Reads all of each output, and returns a digest of them. */
uint64_t read_outputs(const throng_world *world);

/* It saves a snapshot that it can restore, and that leaves it as it was. */
void check_snapshot(throng_world *world);

/* Each is 0 or empty if memory runs short. */
uint64_t hash_of(const throng_world *world);
throng_bytes snapshot_of(const throng_world *world);

/* Names the first difference, if there is one. */
void require_same(throng_bytes snapshot, const throng_world *world);

#endif

#ifndef THRONG_SNAPSHOT_RECORDER_H
#define THRONG_SNAPSHOT_RECORDER_H

#include "snapshot/writer.h"

/* An input column as a replay would have it, so that only what differs is recorded. */
typedef struct {
  const throng_population *population;
  throng_column column;
  Buffer values, generations;
} Shadow;

typedef struct {
  Writer w;
  throng_world *world;
  uint64_t shape;
  const Command *command; /* at hand */
  size_t last_call;       /* where it starts */
  LIST(Shadow) shadows;
  Buffer *marks; /* by population number: for each block, how much of its inbox is recorded */
  uint32_t mark_count;
  Buffer scratch;
} Recorder;

/* record_inputs.c. Each is about some slots of one population, or with null of them all. */
void tg_add_input(Recorder *r, throng_input input);
void tg_record_write(Recorder *r, const throng_population *population, throng_column column,
                     uint32_t slot);
void tg_record_inputs(Recorder *r, const throng_population *population, throng_run slots);
void tg_note_inputs(Recorder *r, const throng_population *population, throng_run slots,
                    bool new_agents_too); /* as known to a replay */

#endif

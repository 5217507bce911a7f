/* Running a few agents of any chart, with stand-ins for the host's code. */
#ifndef FUZZ_PLAY_H
#define FUZZ_PLAY_H

#include "fuzz.h"

/* Returns a digest of all that happened. A `detour` takes the world through a snapshot, and uses
   the best instruction set. Neither may change the digest. */
uint64_t play(const throng_chart *chart, Choices choices, bool detour);

/* Reloads the agents halfway. */
void play_across_edit(const throng_chart *before, const throng_chart *after, Choices choices);

#endif

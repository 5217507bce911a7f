/* A world of units and crows, like the one that tests/snapshot/version1 was saved from. */
#ifndef FUZZ_PLAYGROUND_H
#define FUZZ_PLAYGROUND_H

#include "checks.h"

enum { MOST_BODIES = 600, READERS = 2, WORLD_BUDGET = 4 << 20 };

typedef struct {
  float hp, pos[2];
} Body;

typedef struct {
  throng_world *world;
  throng_population *units, *crows;
  throng_hook hooks[2 + THRONG_ON_UPDATE];
  throng_array arrays[2];
  Body bodies[MOST_BODIES];
} Playground;

/* `callback` gets the playground as its context. */
typedef struct {
  bool edited, has_arrays;
  uint32_t features;
  uint32_t observed; /* a bit for each occasion */
  throng_callback callback;
} UnitKind;

/* With no agents. */
void open_playground(Playground *ground, throng_world_desc desc, UnitKind kind);

throng_population_desc describe_units(Playground *ground, UnitKind kind);

#endif

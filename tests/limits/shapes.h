/* Ordinary charts of any size, and what it costs to use one. */
#ifndef LIMITS_SHAPES_H
#define LIMITS_SHAPES_H

#include "pattern.h"

#include <throng/builder.h>

typedef struct {
  const char *name;
  int states; /* in each item */
  Pattern pattern;
} Shape;

extern const Shape shapes[]; /* up to one with no name */

typedef enum { LOAD, POPULATE, STEP, SAVE, RESTORE, STAGES } Stage;

typedef struct {
  double seconds[STAGES]; /* of CPU time */
  size_t peak_bytes;
  uint32_t states;
  throng_error error; /* of the stage that failed */
} Cost;

/* Only loads it, from text or, if that is null, from the file. */
Cost cost_of_loading(const throng_bytes *text, const char *path);

/* Takes 100 agents of a chart with at least that many states through all the stages. */
Cost cost_of(const Shape *shape, int states, uint32_t features);

#endif

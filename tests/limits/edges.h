/* A chart just at a limit is built, and one just past it is refused. */
#ifndef LIMITS_EDGES_H
#define LIMITS_EDGES_H

#include "shapes.h"

#include "support/rig.h"

typedef struct {
  const char *words; /* of the refusal */
  int most;          /* of the pattern's items */
  Pattern pattern;
} Edge;

void expect_limit(throng_error error, const char *words);
void expect_edges(const Edge *edges, size_t count);

#endif

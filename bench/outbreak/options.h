/* The command line of the outbreak. */
#ifndef OUTBREAK_OPTIONS_H
#define OUTBREAK_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t agents, ticks, threads, seed, every;
  const char *save, *load;
} Options;

enum { PROCEED = -1 };

/* Returns PROCEED, or the status to exit with. Only one rank `speaks`. */
int parse_options(int count, char **arguments, bool speaks, Options *options);

#endif

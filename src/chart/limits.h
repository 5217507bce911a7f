/* How large a chart may be. docs/limits.md states these. */
#ifndef THRONG_CHART_LIMITS_H
#define THRONG_CHART_LIMITS_H

#include "base/arena.h"

enum {
  MAX_STATES = 65000,
  MAX_TRANSITIONS = 250000,
  MAX_EVENTS = 65000,
  MAX_COLUMNS = 60000,
  MAX_STORES = 65000,
  MAX_NAME = 4096,
  MAX_NESTING = 250,
  MAX_PARALLEL_NESTING = 30,
  MAX_ACTION_NESTING = 1000,
  MAX_TARGETS = 4096,
  MAX_PARAMS = 1000,
  MAX_TIMERS_OF_A_STATE = 32,
  MAX_WEIGHTS_OF_A_CHOICE = 1000,
  MAX_COMPONENTS_OF_A_COLUMN = 4096,
  MAX_PAYLOAD = THRONG_MAX_PAYLOAD,
  MAX_FIELDS_TIMES_EVENTS = 1 << 26,
  MAX_ERRORS = 1000,

  /* For whatever gets past those. */
  MAX_BUILDER_MIB = 256,
  MAX_BUILD_MIB = 512,
  MAX_BUILD_MEGASTEPS = 3000
};

static inline Budget builder_budget(void) {
  return (Budget){(uint64_t)MAX_BUILDER_MIB << 20, UINT64_MAX};
}

static inline Budget build_budget(void) {
  return (Budget){(uint64_t)MAX_BUILD_MIB << 20, MAX_BUILD_MEGASTEPS * UINT64_C(1000000)};
}

#endif

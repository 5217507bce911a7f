/* A handle is its population's number, its slot and its generation, from the top bit down, so that
 * handles sort in the order of outputs. */
#ifndef THRONG_STEP_HANDLES_H
#define THRONG_STEP_HANDLES_H

#include <throng/base.h>

enum {
  GENERATION_BITS = 24,
  SLOT_BITS = 28,
  MAX_GENERATION = (1 << GENERATION_BITS) - 1,
  MAX_SLOTS = 1 << SLOT_BITS,
  KEYS = (1 << (64 - SLOT_BITS - GENERATION_BITS)) - 1, /* in place of a population */
  MAX_POPULATIONS = KEYS - 1
};

static inline uint32_t agent_population(throng_agent agent) {
  return (uint32_t)(agent >> (SLOT_BITS + GENERATION_BITS));
}
static inline uint32_t agent_slot(throng_agent agent) {
  return (uint32_t)(agent >> GENERATION_BITS) % MAX_SLOTS;
}
static inline uint32_t agent_generation(throng_agent agent) { return agent & MAX_GENERATION; }

static inline bool is_key(throng_agent agent) { return agent_population(agent) == KEYS; }

/* The lowest value that a population's handles could have. */
static inline throng_agent first_handle(uint32_t population) {
  return (throng_agent)population << (SLOT_BITS + GENERATION_BITS);
}

#endif

/* The ways into the stepper. */
#ifndef THRONG_STEP_ENGINE_H
#define THRONG_STEP_ENGINE_H

#include "step/roster.h"

typedef struct {
  throng_stats messages;
  bool starved; /* memory ran out */
} Tally;

/* For blocks that use at most `lanes` lanes, under the roster's present plan. Null on failure. */
Stepper *tg_stepper_create(const Roster *roster, uint32_t lanes);
void tg_stepper_destroy(Stepper *stepper);
Tally *tg_stepper_tally(Stepper *stepper);
Buffer *tg_stepper_letters(Stepper *stepper); /* where raised events wait */
void tg_stepper_hand_over_traffic(Stepper *stepper, uint64_t *by_transition);
bool tg_stepper_may_act(const Stepper *stepper); /* only in an action, observer or update */
throng_time tg_stepper_time(const Stepper *stepper, uint32_t lane);

typedef struct {
  uint64_t rank;
  const Program *program;
  Items list;
} Task;

/* Some lanes of one block. Only the words from `first` to `end` mean anything. */
typedef struct {
  uint32_t block, first, end;
  uint64_t words[BLOCK_WORDS];
} Lanes;

/* It leaves the words as they are, since clearing them all would cost more than a small call. */
static inline void aim_lanes(Lanes *lanes, uint32_t block, uint32_t first, uint32_t end) {
  lanes->block = block;
  lanes->first = first;
  lanes->end = end;
}

/* The entry points, once for each instruction set. */
typedef struct {
  /* `next_follows` says that the next block is the caller's too. */
  void (*step)(Stepper *stepper, uint32_t block, throng_time end, bool next_follows);
  /* Exits all states of the lanes that are leaving. */
  void (*retire)(Stepper *stepper, uint32_t block);
  /* Starts and settles the lane of an envelope, and delivers it. True if it was handled. */
  bool (*dispatch)(Stepper *stepper, uint32_t block, uint8_t *envelope);
  /* Runs programs in turn, and settles the lanes that raise events. */
  void (*perform)(Stepper *stepper, uint32_t block, const Task *tasks, size_t count);
  /* Fills the words that `lanes` has. */
  void (*find_in_state)(const Roster *roster, throng_state state, Lanes *lanes);
  /* Writes `label` for each of the block's used lanes that is in the state. */
  void (*label_in_state)(const Roster *roster, uint32_t block, throng_state state, uint8_t label,
                         uint8_t *labels);
  /* Adds to counts[state - 1] how many of the block's lanes have each leaf of the region. */
  void (*count_leaves)(const Roster *roster, uint32_t block, uint32_t region, uint32_t *counts);
  /* `out` needs LIST_SLACK to spare. */
  uint32_t (*list_bits)(const uint64_t *words, uint32_t count, uint32_t first, uint32_t *out);
  uint32_t (*count_lanes)(const Lanes *lanes);
} Engine;

const Engine *tg_engine(throng_isa isa);

#endif

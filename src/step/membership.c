/* Which lanes of a block are in a state. */
#include "lanes/lists.h"
#include "step/passes.h"

typedef struct {
  const uint8_t *ids;
  bool wide;
  uint8_t bit; /* 0 for a history, which is never active */
  uint32_t first, last;
} Membership;

static Membership membership(const Roster *roster, uint32_t block, throng_state id) {
  const State *state = &roster->chart->states[id];
  const RegionPlan *region = &roster->plan->regions[state->region];
  size_t size = region->wide_ids ? 2 : 1;
  return (Membership){roster->stores[region->store] + (size_t)block * BLOCK_LANES * size,
                      region->wide_ids, !is_history(state), state->id, state->last_id};
}

static inline void flag_word(Membership m, size_t w, uint8_t flags[64]) {
  ids_in_range(m.ids + 64 * w * (m.wide ? 2 : 1), m.wide, m.first, m.last, 64, flags);
}

void tg_find_in_state(const Roster *roster, throng_state id, Lanes *lanes) {
  Membership m = membership(roster, lanes->block, id);
  for (size_t w = lanes->first, end = lanes->end; w < end; w++) {
    uint8_t flags[64];
    flag_word(m, w, flags);
    lanes->words[w] = simd_has_bits(flags, m.bit);
  }
}

void tg_label_in_state(const Roster *roster, uint32_t block, throng_state id, uint8_t label,
                       uint8_t *labels) {
  Membership m = membership(roster, block, id);
  size_t used = roster->blocks[block].used;
  for (size_t w = 0; m.bit && 64 * w < used; w++) {
    uint8_t flags[64], *restrict word = labels + 64 * w;
    flag_word(m, w, flags);
    if (64 * w + 64 <= used) {
      KEEP_ROLLED for (size_t i = 0; i < 64; i++) word[i] = flags[i] ? label : word[i];
    } else
      for (size_t i = 0; i < used % 64; i++) word[i] = flags[i] ? label : word[i];
  }
}

/* Each lane of a word has a sum of its own, for as many words as a byte can count. */
static uint32_t count_equal(const uint8_t *ids, size_t words, uint8_t id) {
  uint32_t count = 0;
  for (size_t first = 0; first < words; first += UINT8_MAX) {
    uint8_t sums[64] = {0};
    for (size_t w = first, end = MIN(words, first + UINT8_MAX); w < end; w++)
      KEEP_ROLLED for (size_t i = 0; i < 64; i++) sums[i] =
          (uint8_t)(sums[i] + (ids[64 * w + i] == id));
    for (size_t i = 0; i < 64; i++) count += sums[i];
  }
  return count;
}

/* A vector pass for each leaf beats one scalar pass for all, while they are few. */
void tg_count_leaves(const Roster *roster, uint32_t block, uint32_t region, uint32_t *counts) {
  const Region *about = &roster->chart->regions.items[region];
  const throng_state *states = about->states.items;
  Membership m = membership(roster, block, about->top);
  if (m.wide || about->states.count > 4 * SIMD_LANES) {
    for (size_t lane = 0, used = roster->blocks[block].used; lane < used; lane++) {
      throng_state leaf = states[read_id(m.ids, m.wide, lane)];
      if (leaf != ROOT) counts[leaf - 1]++;
    }
    return;
  }
  for (uint32_t id = 1; id < about->states.count; id++)
    if (states[id] != ROOT && is_leaf(&roster->chart->states[states[id]]))
      counts[states[id] - 1] += count_equal(m.ids, words_of(&roster->blocks[block]), (uint8_t)id);
}

/* Takes agents to the states that the host asked for. */
#include "lanes/lists.h"
#include "step/effects.h"
#include "step/passes.h"

/* Tagged with their states. Those of paused agents wait. */
static Items take_requests(Stepper *s) {
  Block *block = s->block;
  uint64_t lanes[BLOCK_WORDS], waiting = 0;
  for (uint32_t w = 0; w < s->words; w++) {
    lanes[w] = block->requested[w] & ~block->deaf[w];
    waiting |= block->requested[w] &= block->paused[w];
  }
  block->any_requested = waiting;
  const uint16_t *states = (const uint16_t *)s->stores[s->plan->extra.request];
  Items list = list_lanes(lanes, s->words, 0, borrow(s, s->lanes));
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list.count; i++) {
    uint32_t lane = list.items[i];
    list.items[kept] = make_item(lane, states[lane]);
    kept += !is_done(s, lane);
  }
  return (Items){list.items, kept};
}

void tg_apply_requests(Stepper *s) {
  uint8_t *top = s->stack;
  Items list = take_requests(s);
  tg_forget_event(s, list);
  advance_streams(s, list);
  s->choice_count = 0; /* so that a probe blames no transition */
  Groups groups = tg_group(s, list, NULL, 0);
  for (uint32_t i = 0; i < groups.count; i++)
    tg_run(s, s->plan->requests[groups.items[i].key], groups.items[i].list);
  s->moved |= list.count > 0;
  tg_settle_lanes(s, list);
  s->stack = top;
}

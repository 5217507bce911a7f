/* Fires timers in rounds: in each, every lane that has one due fires its earliest. */
#include "lanes/lists.h"
#include "step/effects.h"
#include "step/passes.h"

/* How far past its epoch a block's clock may run. With a near delay added, it still fits 32 bits.
 */
#define WINDOW (INT64_C(1) << 31)

/* Each costs a pass over the block, and this many take a step of 70 years. */
enum { MOST_WINDOWS = 1 << 20 };

/* The lanes that are due, tagged with the first slot that is, and the set of those with more. */
typedef struct {
  Items list;
  bool has_several;
  uint64_t several[BLOCK_WORDS];
} Due;

ALWAYS_INLINE void scan_stretch(Stepper *s, uint32_t horizon, size_t first, size_t words, Due *due,
                                uint32_t slots) {
  uint64_t listed[SCAN_LANES / 64] = {0}, several[SCAN_LANES / 64] = {0}, any = 0;
  Item *end = due->list.items + due->list.count;
  for (uint32_t slot = 0; slot < slots; slot++) {
    const uint32_t *deadlines = s->deadlines[slot] + 64 * first;
    Item tagged = make_item(64 * (uint32_t)first, timer_trigger(s->chart, slot));
    Fetch fetch = fetch_ahead(&s->ahead, words * LINES_PER_WORD);
    for (size_t w = 0; w < words; w++) {
      uint64_t lanes = simd_in_range(deadlines + 64 * w, (Range32){.span = horizon}),
               before = slots > 1 ? listed[w] : 0;
      end = list_word(lanes & ~before, w, tagged, end);
      fetch_lines(&fetch, LINES_PER_WORD);
      listed[w] = before | lanes;
      several[w] |= before & lanes;
    }
  }
  due->list.count = (uint32_t)(end - due->list.items);
  for (size_t w = 0; slots > 1 && w < words; w++) any |= due->several[first + w] = several[w];
  due->has_several |= any != 0;
}

static void scan_deadlines(Stepper *s, uint32_t horizon, Due *due) {
  uint32_t slots = s->chart->slots.count;
  due->list = (Items){borrow(s, s->lanes), 0};
  due->has_several = false;
  for (uint32_t slot = 0; slot < slots; slot++) touch(s, s->plan->slots[slot].store, s->lanes);
  for (size_t first = 0; first < s->words; first += SCAN_LANES / 64) {
    size_t words = MIN(s->words - first, SCAN_LANES / 64);
    if (slots == 1)
      scan_stretch(s, horizon, first, words, due, 1);
    else
      scan_stretch(s, horizon, first, words, due, slots);
  }
}

/* For lanes that have just the one timer due that their tag names. */
static void spend(const Stepper *s, Items round) {
  uint32_t *const *deadlines = s->deadlines, *now = s->now,
                  first_trigger = timer_trigger(s->chart, 0);
  for (uint32_t i = 0; i < round.count; i++) {
    uint32_t lane = lane_of(round.items[i]),
             *deadline = &deadlines[tag_of(round.items[i]) - first_trigger][lane];
    now[lane] = *deadline;
    *deadline = DEADLINE_NONE;
  }
}

static uint32_t earliest_deadline(const Stepper *s) {
  uint32_t earliest = DEADLINE_NONE;
  for (uint32_t slot = 0; slot < s->chart->slots.count; slot++) {
    const uint32_t *deadlines = s->deadlines[slot];
    for (size_t i = 0, lanes = 64 * (size_t)s->words; i < lanes; i++)
      earliest = MIN(earliest, deadlines[i]);
  }
  return earliest;
}

/* Keeps the lanes that have a timer due. For each, spends the first and puts it in the round. */
ALWAYS_INLINE uint32_t pick_sized(const Stepper *s, Items lanes, uint32_t horizon, Item *round,
                                  uint32_t slots) {
  uint32_t *const *deadlines = s->deadlines, *now = s->now;
  uint32_t kept = 0, first_trigger = timer_trigger(s->chart, 0);
  for (uint32_t i = 0; i < lanes.count; i++) {
    uint32_t lane = lanes.items[kept] = lane_of(lanes.items[i]);
    uint64_t first = UINT64_MAX;
    for (uint32_t slot = 0; slot < slots; slot++)
      first = MIN(first, (uint64_t)deadlines[slot][lane] << 32 | slot);
    uint32_t slot = (uint32_t)first, deadline = now[lane] = (uint32_t)(first >> 32);
    uint32_t due = deadline <= horizon;
    deadlines[slot][lane] = deadline | (0 - due);
    round[kept] = make_item(lane, first_trigger + slot);
    kept += due;
  }
  return kept;
}

static uint32_t pick(const Stepper *s, Items lanes, uint32_t horizon, Item *round) {
  uint32_t slots = s->chart->slots.count;
  return slots == 1 ? pick_sized(s, lanes, horizon, round, 1)
                    : pick_sized(s, lanes, horizon, round, slots);
}

static void fire(Stepper *s, Items round) {
  tg_forget_event(s, round);
  if (s->chart->has_shared_sources) tg_spend_ties(s, round);
  if (s->chart->sends_store)
    tg_react(s, tg_open_due_sends(s, round), EVENTS_AND_TIMERS);
  else
    tg_react(s, round, TIMERS);
}

/* `window` counts from 1, or is 0 in a step that has only one. There, every lane of a round has
   fired in all rounds before it, and needs no count of its own. */
static void fire_until(Stepper *s, uint32_t horizon, uint32_t window) {
  uint8_t *top = s->stack;
  Due due;
  scan_deadlines(s, horizon, &due);
  Items round = due.list, again = {borrow(s, round.count), 0};
  /* Finding the next deadline is a second scan, which only a quiet block is likely to win back. */
  s->block->next_deadline = round.count || s->moved ? 0 : earliest_deadline(s);
  if (due.has_several) {
    round = drop_lanes(round, due.several);
    again = list_lanes(due.several, s->words, 0, again.items);
  }
  spend(s, round);
  if (due.has_several) round.count += pick(s, again, horizon, round.items + round.count);
  /* Otherwise a timer that starts in this step cannot also fire in it. */
  if (s->dt >= s->chart->shortest_delay)
    memcpy(again.items, round.items, (again.count = round.count) * sizeof(Item));
  s->now_mask = LANE_MASK;
  start_counting(s, 0);
  for (uint32_t number = 1; round.count; number++) {
    bool spent = window ? window > MOST_WINDOWS : number > s->roster->limits.firings;
    fire(s, RARELY(window || spent) ? tg_limit_firings(s, round, spent) : round);
    round.count = again.count = pick(s, again, horizon, round.items);
  }
  s->stack = top;
}

void tg_advance_clock(Stepper *s, throng_time end) {
  Block *block = s->block;
  if (s->moved) block->next_deadline = 0;
  bool is_long = end - block->epoch > WINDOW;
  if (is_long) memset(s->firings, 0, block->used * sizeof *s->firings);
  for (uint32_t window = is_long;; window++) {
    throng_time left = end - block->epoch;
    uint32_t horizon = (uint32_t)MIN(left, WINDOW);
    if (block->next_deadline <= horizon && s->chart->slots.count) fire_until(s, horizon, window);
    if (left <= WINDOW) return;
    tg_move_epoch(s, end);
  }
}

/* The rarer work on deadlines: those that are computed or far off, ties, and moving the epoch. */
#include "base/text.h"
#include "step/effects.h"

static throng_time deadline_of(const Stepper *s, uint32_t slot, uint32_t lane) {
  return read_deadline(deadlines_of(s, slot), lane);
}

void tg_arm(Stepper *s, const Op *op, Items tile, const double *seconds) {
  for (uint32_t i = 0; i < tile.count; i++) {
    uint32_t lane = lane_of(tile.items[i]);
    throng_time delay =
        seconds ? tg_round_time(seconds[i] * THRONG_SECOND) : (throng_time)op->value.bits;
    set_deadline(s, op->index, lane, time_after(lane_time(s, lane), delay));
  }
}

/* Moves the epoch up to the next deadline, but not past `limit`. */
void tg_move_epoch(Stepper *s, throng_time limit) {
  Block *block = s->block;
  uint32_t slots = s->chart->slots.count;
  for (uint32_t slot = 0; slot < slots; slot++)
    for (uint32_t lane = 0; lane < block->used; lane++)
      if (s->deadlines[slot][lane] != DEADLINE_NONE) limit = MIN(limit, deadline_of(s, slot, lane));
  for (uint32_t slot = 0; slot < slots; slot++) {
    for (uint32_t lane = 0; lane < block->used; lane++) {
      if (s->deadlines[slot][lane] == DEADLINE_NONE) continue;
      throng_time offset = deadline_of(s, slot, lane) - limit;
      s->deadlines[slot][lane] = (uint32_t)MIN(offset, DEADLINE_FAR);
    }
  }
  block->epoch = limit;
  block->next_deadline = 0;
}

static bool has_tie(const Stepper *s, uint32_t slot, uint32_t lane) {
  while (++slot < s->chart->slots.count)
    if (s->deadlines[slot][lane] == s->now[lane]) return true;
  return false;
}

/* Spends the other timers of the slot's source that are due, and returns a bit for each. */
static uint32_t spend_siblings(Stepper *s, uint32_t slot, uint32_t lane) {
  const Ids *sources = &s->chart->slots.items[slot].shared_sources;
  uint32_t spent = 0;
  if (!sources->count || !has_tie(s, slot, lane)) return 0;
  for (uint32_t i = 0; i < sources->count; i++) {
    const State *source = &s->chart->states[sources->items[i]];
    if (!covers_id(source, region_id(s, source->region, lane))) continue;
    for (uint32_t t = 0; t < source->timers.count; t++) {
      uint32_t *deadline = &s->deadlines[source->timers.items[t].slot][lane];
      if (*deadline != s->now[lane]) continue;
      *deadline = DEADLINE_NONE;
      spent |= 1U << t;
    }
  }
  return spent;
}

void tg_spend_ties(Stepper *s, Items round) {
  uint32_t *due = (uint32_t *)s->stores[s->chart->due_store];
  for (uint32_t i = 0; i < round.count; i++) {
    uint32_t lane = lane_of(round.items[i]);
    due[lane] = spend_siblings(s, tag_of(round.items[i]) - timer_trigger(s->chart, 0), lane);
  }
}

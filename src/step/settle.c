/* Microsteps: one for a round of triggers, then more until every lane has settled. */
#include "lanes/lists.h"
#include "step/effects.h"
#include "step/passes.h"

void tg_forget_event(Stepper *s, Items list) {
  static const uint8_t empty[MAX_STRIDE];
  if (!s->plan->clears_event) return;
  fill_lanes(column_of(s, s->chart->payload_store), list, empty);
  fill_lanes(column_of(s, s->chart->event_store), list, empty);
}

/* Stamps the lanes that chose a move, and counts them. */
static uint32_t mark_moving(Stepper *s) {
  uint8_t stamp = new_stamp(s), *restrict marks = s->marks;
  uint32_t count = 0;
  for (const Choice *choice = s->choices; choice < s->choices + s->choice_count; choice++) {
    Items moves = choice->moves;
    for (uint32_t i = 0; i < moves.count; i++) {
      uint32_t lane = lane_of(moves.items[i]);
      count += marks[lane] != stamp;
      marks[lane] = stamp;
    }
  }
  return count;
}

static uint32_t count_moving(Stepper *s, bool disjoint) {
  if (!disjoint && s->choice_count > 1) return mark_moving(s);
  uint32_t count = 0;
  for (uint32_t i = 0; i < s->choice_count; i++) count += s->choices[i].moves.count;
  return count;
}

/* Lanes with no eventless transition take their next raised event, or else a deferred one. */
static Items select_waiting(Stepper *s) {
  Items round = {borrow(s, s->waiting.count), 0};
  uint32_t kept = 0;
  bool defers = s->chart->deferred_store;
  mark_moving(s);
  for (uint32_t i = 0; i < s->waiting.count; i++) {
    uint32_t lane = s->waiting.items[kept] = s->waiting.items[i];
    if (s->marks[lane] != s->stamp && s->raised_tails[lane])
      round.items[round.count++] = tg_open_raised(s, lane);
    else if (s->marks[lane] != s->stamp && defers)
      round.count += tg_open_deferred(s, lane, &round.items[round.count]);
    kept += s->is_waiting[lane] = s->raised_tails[lane] || (defers && s->retries[lane].is_trying);
  }
  s->waiting.count = kept;
  s->counts_by_lane = true;
  advance_streams(s, round);
  tg_select(s, round, EVENTS);
  return round;
}

/* Few lanes come near the limit, so each gets a count of its own only once that could matter. */
static void count_microstep(Stepper *s) {
  s->counts_by_lane |= (uint64_t)s->head_start + TRAIL >= s->roster->limits.microsteps;
  if (s->counts_by_lane)
    tg_count_microstep(s);
  else
    s->head_start++;
}

/* `round` is the lanes that have a new event. */
static void take_microstep(Stepper *s, bool counted, bool disjoint, Items round) {
  bool restless = round.count && s->chart->polls_event;
  if (s->chart->deferred_store) tg_file_deferrals(s);
  if (counted) count_microstep(s);
  for (uint32_t i = 0; s->chart->stream_store && i < s->choice_count; i++)
    advance_streams(s, s->choices[i].moves);
  disjoint |= s->choice_count < 2;
  tg_take_choices(s, disjoint);
  if (restless) {
    tg_wake(s, round);
    tg_merge_woken(s);
  }
  if (RARELY(s->doomed)) tg_stop_runaways(s);
}

void tg_settle(Stepper *s) {
  uint8_t *top = s->stack;
  while (s->woken.count || s->waiting.count) {
    s->choice_count = 0;
    if (s->woken.count) tg_select_eventless(s);
    Items round = s->waiting.count ? select_waiting(s) : (Items){0};
    if (s->choice_count || round.count)
      take_microstep(s, true, false, round);
    else
      s->woken.count = 0;
    s->stack = top;
  }
}

void tg_settle_lanes(Stepper *s, Items list) {
  tg_forget_event(s, list);
  s->woken.count = 0;
  tg_wake(s, list);
  if (s->doomed) tg_stop_runaways(s);
  start_counting(s, 0);
  tg_settle(s);
}

void tg_settle_raisers(Stepper *s) {
  if (s->waiting.count || s->doomed) tg_settle_lanes(s, s->waiting);
}

uint32_t tg_react(Stepper *s, Items round, Triggers triggers) {
  uint8_t *top = s->stack;
  /* Timers that can fire again at the same instant share one limit with all that follows them. */
  bool counted = triggers != EVENTS && s->chart->repeats_instants;
  if (counted)
    s->counts_by_lane = true;
  else
    start_counting(s, 1);
  s->choice_count = 0;
  advance_streams(s, round);
  tg_select(s, round, triggers);
  bool disjoint = triggers == TIMERS || !s->plan->shares_events;
  uint32_t moving = count_moving(s, disjoint);
  take_microstep(s, counted, disjoint, round);
  s->stack = top;
  tg_settle(s);
  return moving;
}

/* Transitions that are never tried, because others always take their events first. */
#include "review.h"

#include <stdlib.h>
#include <string.h>

/* A set has a bit for each event, and bit 0 for "no event". */
typedef uint64_t Word;

typedef struct {
  Review *review;
  size_t words;
  throng_transition *taker; /* of each event, among the transitions of the state at hand */
} Shadows;

static bool has(const Word *set, throng_event id) { return set[id / 64] >> id % 64 & 1; }
static void add(Word *set, throng_event id) { set[id / 64] |= (Word)1 << id % 64; }

/* None for a timer that entry starts. */
static throng_ids triggers_of(const throng_transition_info *transition) {
  static const throng_event no_event = 0;
  return is_eventless(transition->desc) ? (throng_ids){&no_event, 1} : transition->events;
}

/* The eventless transition that an agent would always take, rather than rest in the state. */
static throng_transition find_hurry(const throng_chart *chart, throng_state id) {
  throng_ids own = transitions_of(chart, id);
  for (uint32_t i = 0; i < own.count; i++) {
    const throng_transition_info *about = throng_transition_about(chart, own.items[i]);
    if (is_eventless(about->desc) && is_last_word(chart, own, i))
      return about->targets.count ? own.items[i] : 0;
  }
  return 0;
}

static bool has_all(const Word *set, const Word *or_else, throng_ids events) {
  for (uint32_t i = 0; i < events.count; i++)
    if (!has(set, events.items[i]) && !has(or_else, events.items[i])) return false;
  return events.count > 0;
}

static void blame_earlier(Shadows *shadows, const throng_transition_info *about,
                          const Word *earlier) {
  throng_ids triggers = triggers_of(about);
  throng_transition taker = 0;
  bool alone = true;
  for (uint32_t i = 0; i < triggers.count; i++) {
    throng_transition other =
        has(earlier, triggers.items[i]) ? shadows->taker[triggers.items[i]] : 0;
    if (!taker) taker = other;
    alone &= other && other == taker;
  }
  note_warning(&shadows->review->notes, about->desc->where,
               alone ? SHADOWED "an earlier one %s has no guard, and is always taken first"
                     : SHADOWED
                   "others with no guard take all its events first, such as the one %s",
               mention(shadows->review, taker).text);
}

static void check_transition(Shadows *shadows, const throng_transition_info *about,
                             const Word *below, const Word *earlier, throng_transition hurry) {
  Review *review = shadows->review;
  throng_ids triggers = triggers_of(about);
  const char *quote = about->source ? "'" : "";
  if (has_all(below, below, triggers))
    note_warning(&review->notes, about->desc->where, SHADOWED "every state in %s%s%s %s first",
                 quote, name_of(review->chart, about->source), quote,
                 triggers.items[0] ? "takes or defers its events" : "takes an eventless one");
  else if (has_all(earlier, below, triggers))
    blame_earlier(shadows, about, earlier);
  else if (hurry && !is_eventless(about->desc))
    note_warning(&review->notes, about->desc->where,
                 SHADOWED "the eventless one %s has no guard, and is always taken first",
                 mention(review, hurry).text);
}

static void check_own(Shadows *shadows, throng_state id, const Word *below, Word *taken,
                      throng_transition hurry) {
  const throng_chart *chart = shadows->review->chart;
  throng_ids own = transitions_of(chart, id);
  for (uint32_t i = 0; i < own.count; i++) {
    const throng_transition_info *about = throng_transition_about(chart, own.items[i]);
    if (!is_implied(about->desc->where)) check_transition(shadows, about, below, taken, hurry);
    throng_ids triggers = is_last_word(chart, own, i) ? triggers_of(about) : (throng_ids){0};
    for (uint32_t t = 0; t < triggers.count; t++) {
      if (!has(taken, triggers.items[t])) shadows->taker[triggers.items[t]] = own.items[i];
      add(taken, triggers.items[t]);
    }
  }
}

/* A deferral is the state's last transition. */
static void check_deferral(Review *review, throng_state id, Word *taken) {
  const throng_state_info *state = throng_state_about(review->chart, id);
  if (!state || !state->deferred.count) return;
  bool keeps = false;
  for (uint32_t i = 0; i < state->deferred.count; i++) {
    keeps |= !has(taken, state->deferred.items[i]);
    add(taken, state->deferred.items[i]);
  }
  if (!keeps)
    note_warning(&review->notes, state->desc->where,
                 "'%s' never defers '%s': a transition in it has no guard, and is always taken "
                 "first",
                 state->name, state->desc->defer);
}

/* Returns what never gets past the state, whichever states below it are active. */
static Word *check_state(Shadows *shadows, throng_state id, throng_transition hurry) {
  const throng_chart *chart = shadows->review->chart;
  throng_transition own_hurry = find_hurry(chart, id);
  if (own_hurry) hurry = own_hurry;
  Word *below = new_array(shadows->words, sizeof *below);
  if (first_child_of(chart, id).count) memset(below, 0xFF, shadows->words * sizeof *below);
  throng_ids children = children_of(chart, id);
  for (uint32_t i = 0; i < children.count; i++) {
    if (is_history(kind_of(chart, children.items[i]))) continue;
    Word *child = check_state(shadows, children.items[i], hurry);
    for (size_t w = 0; w < shadows->words; w++) below[w] &= child[w];
    free(child);
  }
  Word *taken = new_array(shadows->words, sizeof *taken);
  check_own(shadows, id, below, taken, hurry);
  for (size_t w = 0; w < shadows->words; w++) taken[w] |= below[w];
  check_deferral(shadows->review, id, taken);
  free(below);
  return taken;
}

void find_shadowed_transitions(Review *review) {
  uint32_t events = review->about->events;
  Shadows shadows = {review, events / 64 + 1, new_array(events + 1, sizeof(throng_transition))};
  free(check_state(&shadows, 0, 0));
  free(shadows.taker);
}

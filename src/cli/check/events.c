/* Events that the chart declares, defers or sends to itself, but that no transition takes. */
#include "lookup.h"
#include "review.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  bool taken; /* by some transition */
  bool used;  /* it or a longer name is taken or sent, so its declaration has a purpose */
  throng_state deferrer; /* the last that was checked */
} Uses;

typedef struct {
  Review *review;
  Uses *uses;
  bool polls;          /* an eventless guard reads _event, and so may notice any event */
  bool sends_anything; /* some message that leaves the agent has a computed name */
  uint64_t letters_compared;
} Survey;

static void mark_used(Survey *survey, throng_event id) {
  for (; id && !survey->uses[id].used; id = prefix_of(survey->review->chart, id))
    survey->uses[id].used = true;
}

/* Each piece of advice reads every name, so a flood of warnings gets none. */
static Phrase advice_for(Survey *survey, throng_event id) {
  enum { MOST_LETTERS_COMPARED = 100000000 };
  throng_suggestion suggestion = {.name = event_name(survey->review->chart, id)};
  Phrase advice = {""};
  uint64_t length = strlen(suggestion.name) + 4;
  survey->letters_compared += length * length * survey->review->about->events;
  if (survey->letters_compared > MOST_LETTERS_COMPARED) return advice;
  for (throng_event other = 1; other <= survey->review->about->events; other++)
    if (survey->uses[other].taken)
      throng_suggest(&suggestion, event_name(survey->review->chart, other));
  if (suggestion.best)
    (void)snprintf(advice.text, sizeof advice.text, "; did you mean '%s'?", suggestion.best);
  return advice;
}

static void report(Survey *survey, throng_location where, throng_event id, const char *fate) {
  if (survey->polls) return;
  note_warning(&survey->review->notes, where,
               "the event '%s' is %s, but no transition handles it%s",
               event_name(survey->review->chart, id), fate, advice_for(survey, id).text);
}

static void check_send(Survey *survey, const PlacedAction *placed) {
  const throng_action *send = placed->action;
  if (send->kind != THRONG_RAISE && send->kind != THRONG_SEND) return;
  bool leaves = send->to_host || (send->to_expr && strcmp(send->to_expr, "_self") != 0);
  survey->sends_anything |= leaves && !send->event;
  throng_event id =
      send->event ? event_called(survey->review->chart, placed->subchart, send->event) : 0;
  mark_used(survey, id);
  if (id && !leaves && !survey->uses[id].taken)
    report(survey, placed->where, id,
           send->kind == THRONG_RAISE ? "raised" : "sent to the agent itself");
}

static bool has_deferred_prefix(const Survey *survey, throng_event id, throng_state state) {
  while ((id = prefix_of(survey->review->chart, id)))
    if (survey->uses[id].deferrer == state) return true;
  return false;
}

/* Only the names that it lists count, and not the longer ones that they match, or a wildcard. */
static void check_deferral(Survey *survey, throng_state state) {
  const throng_state_info *about = throng_state_about(survey->review->chart, state);
  const throng_event *first = about->deferred.items;
  for (uint32_t i = 0; i < about->deferred.count; i++) {
    if (strcmp(event_name(survey->review->chart, first[i]), "*") == 0) return;
    survey->uses[first[i]].deferrer = state;
  }
  for (uint32_t i = 0; i < about->deferred.count && !is_full(&survey->review->notes); i++)
    if (!survey->uses[first[i]].used && !has_deferred_prefix(survey, first[i], state))
      report(survey, about->desc->where, first[i], "deferred");
}

static void note_taken(Survey *survey, const throng_transition_info *transition) {
  const throng_transition_desc *desc = transition->desc;
  survey->polls |= is_eventless(desc) && desc->cond && strstr(desc->cond, "_event");
  for (uint32_t i = 0; i < transition->events.count; i++) {
    survey->uses[transition->events.items[i]].taken = true;
    mark_used(survey, transition->events.items[i]);
  }
}

/* The XState reader declares these for each actor, so that the host can always send them. */
static bool is_answer(const char *event) {
  return after_prefix(event, ACTOR_DONE) || after_prefix(event, ACTOR_ERROR);
}

void find_unhandled_events(Review *review) {
  const throng_chart_info *about = review->about;
  Survey survey = {review, new_array(about->events + 1, sizeof(Uses))};
  for (throng_transition id = 1; id <= about->transitions; id++)
    note_taken(&survey, throng_transition_about(review->chart, id));
  for (size_t i = 0; i < review->inventory.action_count; i++)
    check_send(&survey, &review->inventory.actions[i]);
  for (throng_state id = 1; id <= about->states; id++) check_deferral(&survey, id);
  for (throng_event id = 1; id <= about->events && !survey.sends_anything; id++) {
    const throng_event_desc *desc = throng_event_about(review->chart, id)->desc;
    if (desc && !survey.uses[id].used && !is_answer(desc->name))
      report(&survey, desc->where, id, "declared");
  }
  free(survey.uses);
}

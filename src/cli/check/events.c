/* Events that the chart declares, defers or sends to itself, but that no transition takes. */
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

static const char *event_name(const Survey *survey, throng_event id) {
  return throng_event_about(survey->review->chart, id)->name;
}

/* The event that is called OUTER.NAME, or NAME if `outer` is empty. 0 if there is none. */
static throng_event find_exactly(const Survey *survey, const char *outer, const char *name,
                                 size_t length) {
  size_t size = strlen(outer) + length + sizeof ".";
  char *full = new_array(size, 1);
  (void)snprintf(full, size, "%s%s%.*s", outer, *outer ? "." : "", (int)length, name);
  throng_event id = throng_find_event(survey->review->chart, full);
  if (id && strcmp(event_name(survey, id), full) != 0) id = 0;
  free(full);
  return id;
}

/* "a" for "a.b.c", if the chart has no "a.b". */
static throng_event prefix_of(const Survey *survey, throng_event id) {
  const char *name = event_name(survey, id);
  throng_event prefix = 0;
  for (size_t length = strlen(name); !prefix && length-- > 0;)
    if (name[length] == '.') prefix = find_exactly(survey, "", name, length);
  return prefix;
}

static bool is_local(const Survey *survey, throng_event id) {
  for (; id; id = prefix_of(survey, id)) {
    const throng_event_desc *desc = throng_event_about(survey->review->chart, id)->desc;
    if (desc && desc->local) return true;
  }
  return false;
}

static throng_event event_called(const Survey *survey, throng_state subchart, const char *name) {
  const throng_chart *chart = survey->review->chart;
  for (; subchart; subchart = subchart_around(chart, parent_of(chart, subchart))) {
    throng_event id = find_exactly(survey, name_of(chart, subchart), name, strlen(name));
    if (is_local(survey, id)) return id;
  }
  return find_exactly(survey, "", name, strlen(name));
}

static void mark_used(Survey *survey, throng_event id) {
  for (; id && !survey->uses[id].used; id = prefix_of(survey, id)) survey->uses[id].used = true;
}

/* Each piece of advice reads every name, so a flood of warnings gets none. */
static Phrase advice_for(Survey *survey, throng_event id) {
  enum { MOST_LETTERS_COMPARED = 100000000 };
  throng_suggestion suggestion = {.name = event_name(survey, id)};
  Phrase advice = {""};
  uint64_t length = strlen(suggestion.name) + 4;
  survey->letters_compared += length * length * survey->review->about->events;
  if (survey->letters_compared > MOST_LETTERS_COMPARED) return advice;
  for (throng_event other = 1; other <= survey->review->about->events; other++)
    if (survey->uses[other].taken) throng_suggest(&suggestion, event_name(survey, other));
  if (suggestion.best)
    (void)snprintf(advice.text, sizeof advice.text, "; did you mean '%s'?", suggestion.best);
  return advice;
}

static void report(Survey *survey, throng_location where, throng_event id, const char *fate) {
  if (survey->polls) return;
  note_warning(&survey->review->notes, where,
               "the event '%s' is %s, but no transition handles it%s", event_name(survey, id), fate,
               advice_for(survey, id).text);
}

static void check_send(Survey *survey, const throng_action *send, throng_state subchart,
                       throng_location where) {
  bool leaves = send->to_host || (send->to_expr && strcmp(send->to_expr, "_self") != 0);
  survey->sends_anything |= leaves && !send->event;
  throng_event id = send->event ? event_called(survey, subchart, send->event) : 0;
  mark_used(survey, id);
  if (id && !leaves && !survey->uses[id].taken)
    report(survey, send->where.file ? send->where : where, id,
           send->kind == THRONG_RAISE ? "raised" : "sent to the agent itself");
}

static void check_actions(Survey *survey, throng_actions actions, throng_state subchart,
                          throng_location where) {
  for (size_t i = 0; i < actions.count; i++) {
    const throng_action *action = &actions.items[i];
    if (action->kind == THRONG_RAISE || action->kind == THRONG_SEND)
      check_send(survey, action, subchart, where);
    if (action->kind != THRONG_IF) continue;
    check_actions(survey, action->then, subchart, where);
    check_actions(survey, action->otherwise, subchart, where);
  }
}

static void check_part(Survey *survey, const throng_part *part) {
  const throng_chart *chart = survey->review->chart;
  if (part->kind == THRONG_PART_TRANSITION) {
    const throng_transition_desc *desc = throng_transition_about(chart, part->id)->desc;
    check_actions(survey, desc->actions, part->subchart, desc->where);
  }
  if (part->kind != THRONG_PART_STATE) return;
  const throng_state_desc *desc = throng_state_about(chart, part->id)->desc;
  throng_actions lists[] = {desc->initial_actions, desc->on_entry, desc->on_update, desc->on_exit};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
    check_actions(survey, lists[i], subchart_around(chart, part->id), desc->where);
}

static bool has_deferred_prefix(const Survey *survey, throng_event id, throng_state state) {
  while ((id = prefix_of(survey, id)))
    if (survey->uses[id].deferrer == state) return true;
  return false;
}

/* Only the names that it lists count, and not the longer ones that they match, or a wildcard. */
static void check_deferral(Survey *survey, throng_state state) {
  const throng_state_info *about = throng_state_about(survey->review->chart, state);
  const throng_event *first = about->deferred.items;
  for (uint32_t i = 0; i < about->deferred.count; i++) {
    if (strcmp(event_name(survey, first[i]), "*") == 0) return;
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

void find_unhandled_events(Review *review) {
  const throng_chart_info *about = review->about;
  Survey survey = {review, new_array(about->events + 1, sizeof(Uses))};
  for (throng_transition id = 1; id <= about->transitions; id++)
    note_taken(&survey, throng_transition_about(review->chart, id));
  check_actions(&survey, about->desc->initial_actions, 0, about->desc->where);
  for (uint32_t i = 0; i < about->part_count; i++) check_part(&survey, &about->parts[i]);
  for (throng_state id = 1; id <= about->states; id++) check_deferral(&survey, id);
  for (throng_event id = 1; id <= about->events && !survey.sends_anything; id++) {
    const throng_event_desc *desc = throng_event_about(review->chart, id)->desc;
    if (desc && !survey.uses[id].used) report(&survey, desc->where, id, "declared");
  }
  free(survey.uses);
}

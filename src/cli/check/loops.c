/* Transitions that an agent would take for ever: eventless ones, and then in a second search
   those that take the events which the loop raises. */
#include "entry.h"
#include "raises.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MANY_REGIONS = -1 };
#define UNSURE UINT32_MAX /* which transition a state takes next */

typedef struct {
  /* Of a parallel state: the region that has a restless way out of it, 0 for none. */
  int64_t way_out;
  bool moves;             /* it or an ancestor has a restless transition with a target */
  throng_transition next; /* of an atomic state: the one that it is sure to take at once */
} StateFacts;

typedef enum { UNSEEN, OPEN, CLOSED } Progress;

typedef struct {
  Progress progress;
  throng_transition after; /* the one that led to it */
  uint32_t events;         /* how many transitions on the way to it, and it, take an event */
  bool reported;
} Step;

typedef struct {
  Review *review;
  Raises *raises; /* null in the first search */
  StateFacts *states;
  Step *steps;
  throng_transition current;
  throng_bytes stack; /* of transitions */
} Search;

/* Whether it may be taken before the agent has settled. */
static bool is_restless(const Search *search, const throng_transition_info *transition) {
  return is_eventless(transition->desc) ||
         (search->raises && hears_internal_events(search->raises, transition));
}

static void note_moves(Search *search, const throng_transition_info *transition) {
  const throng_chart *chart = search->review->chart;
  if (!is_restless(search, transition) || !transition->targets.count) return;
  search->states[transition->source].moves = true;
  throng_state domain = domain_of(chart, transition);
  for (throng_state id = transition->source; id != domain; id = parent_of(chart, id)) {
    int64_t *way_out = &search->states[parent_of(chart, id)].way_out;
    *way_out = *way_out && *way_out != id ? MANY_REGIONS : (int64_t)id;
  }
}

/* Another region may end the loop: by its own transition, or by offering an ancestor's, which only
   a transition with a target would beat. */
static bool may_be_interrupted(const Search *search, throng_state id, bool has_targets) {
  const throng_chart *chart = search->review->chart;
  for (; id; id = parent_of(chart, id)) {
    if (kind_of(chart, parent_of(chart, id)) != THRONG_PARALLEL) continue;
    const StateFacts *parallel = &search->states[parent_of(chart, id)];
    if ((parallel->way_out && parallel->way_out != id) || (parallel->moves && !has_targets))
      return true;
  }
  return false;
}

/* Its own first eventless transition, or else that of its nearest ancestor. */
static throng_transition first_eventless(const throng_chart *chart, throng_state id,
                                         throng_transition offered) {
  throng_ids own = transitions_of(chart, id);
  for (uint32_t i = own.count; i-- > 0;)
    if (is_eventless(throng_transition_about(chart, own.items[i])->desc))
      offered = is_last_word(chart, own, i) ? own.items[i] : UNSURE;
  return offered;
}

/* Any internal event may be queued ahead of the loop's, so there must be no other to take. */
static throng_transition only_restless(const Search *search, throng_state id,
                                       throng_transition offered) {
  const throng_chart *chart = search->review->chart;
  if (id && is_given(throng_state_about(chart, id)->desc->defer)) return UNSURE;
  throng_ids own = transitions_of(chart, id);
  for (uint32_t i = 0; i < own.count; i++) {
    const throng_transition_info *about = throng_transition_about(chart, own.items[i]);
    if (!is_restless(search, about)) continue;
    if (offered || is_timed(about->desc) || !is_last_word(chart, own, i)) return UNSURE;
    offered = own.items[i];
  }
  return offered;
}

/* Another region may take the event and win, and then it is gone. And with no target, which state
   gets the next event is known only if the source is atomic. */
static bool may_miss_event(const throng_chart *chart, throng_state id,
                           const throng_transition_info *transition) {
  if (is_eventless(transition->desc)) return false;
  if (!transition->targets.count) return transition->source != id;
  for (throng_state domain = domain_of(chart, transition); id != domain; id = parent_of(chart, id))
    if (kind_of(chart, id) == THRONG_PARALLEL) return true;
  return false;
}

static void find_next(Search *search, throng_state id, throng_transition offered) {
  const throng_chart *chart = search->review->chart;
  throng_ids children = children_of(chart, id);
  offered =
      search->raises ? only_restless(search, id, offered) : first_eventless(chart, id, offered);
  search->states[id].moves |= search->states[parent_of(chart, id)].moves;
  for (uint32_t i = 0; i < children.count; i++) find_next(search, children.items[i], offered);

  if (!offered || offered == UNSURE || !id || !throng_state_about(chart, id)->atomic) return;
  bool done = kind_of(chart, id) == THRONG_FINAL && !parent_of(chart, id);
  const throng_transition_info *about = throng_transition_about(chart, offered);
  if (!done && !may_be_interrupted(search, id, about->targets.count > 0) &&
      !may_miss_event(chart, id, about))
    search->states[id].next = offered;
}

/* The loop runs from `first` to the current transition, and is spelt from its end. */
static void report(Search *search, throng_transition first) {
  enum { MOST_NAMES = 6 };
  const throng_chart *chart = search->review->chart;
  const throng_transition_info *about = throng_transition_about(chart, first);
  bool takes_events = !is_eventless(about->desc) ||
                      search->steps[search->current].events > search->steps[first].events;
  if (search->steps[first].reported || (search->raises && !takes_events)) return;
  search->steps[first].reported = true;
  char rest[768] = "", longer[sizeof rest];
  throng_transition id = search->current;
  for (int names = 0; id != first && names < MOST_NAMES; names++, id = search->steps[id].after) {
    (void)snprintf(longer, sizeof longer, " -> '%.80s'%.600s",
                   name_of(chart, throng_transition_about(chart, id)->source), rest);
    memcpy(rest, longer, sizeof rest);
  }
  const char *start = name_of(chart, about->source);
  note_warning(&search->review->notes, about->desc->where,
               "%s loop: '%.80s'%s%s -> '%.80s' has no guard, so an agent %s is stopped",
               takes_events ? "raise" : "eventless", start, id == first ? "" : " -> ...", rest,
               start, takes_events ? "that takes it" : "there");
}

static void push(Search *search, throng_transition id) {
  if (throng_bytes_append(&search->stack, &id, sizeof id)) run_out_of_memory();
}

static bool is_set_off(const Search *search, throng_transition id) {
  const throng_transition_info *about = throng_transition_about(search->review->chart, id);
  return is_eventless(about->desc) || hears_what_was_raised(search->raises, about);
}

static bool visit(void *context, throng_state id, bool as_usual) {
  (void)as_usual;
  Search *search = context;
  throng_transition next = search->states[id].next;
  if (!next || !is_set_off(search, next)) return true;
  if (search->steps[next].progress == OPEN) report(search, next);
  if (search->steps[next].progress == UNSEEN) {
    search->steps[next].after = search->current;
    push(search, next);
  }
  return true;
}

static void follow(Search *search, throng_transition id) {
  const throng_chart *chart = search->review->chart;
  const throng_transition_info *about = throng_transition_about(chart, id);
  Step *step = &search->steps[id];
  step->events = search->steps[step->after].events + !is_eventless(about->desc);
  if (search->raises) take_transition(search->raises, id);
  if (about->targets.count)
    enter_targets(&(Entry){chart, visit, search}, domain_of(chart, about), about->targets);
  else if (is_set_off(search, id))
    report(search, id);
}

/* Depth first, with a stack of its own because a chain may be as long as the chart. */
static void search_from(Search *search, throng_transition start) {
  for (push(search, start); search->stack.size;) {
    const throng_transition *stack = search->stack.data;
    throng_transition id = search->current = stack[search->stack.size / sizeof id - 1];
    bool unseen = search->steps[id].progress == UNSEEN;
    search->steps[id].progress = unseen ? OPEN : CLOSED;
    if (unseen)
      follow(search, id);
    else
      search->stack.size -= sizeof id;
  }
}

static void search_chart(Review *review, Raises *raises) {
  const throng_chart_info *about = review->about;
  Search search = {review, raises, new_array(about->states + 1, sizeof(StateFacts)),
                   new_array(about->transitions + 1, sizeof(Step))};
  for (throng_transition id = 1; id <= about->transitions; id++)
    note_moves(&search, throng_transition_about(review->chart, id));
  find_next(&search, 0, 0);
  for (throng_state id = 1; id <= about->states; id++)
    if (search.states[id].next) search_from(&search, search.states[id].next);
  free(search.states);
  free(search.steps);
  throng_bytes_release(&search.stack);
}

void find_loops(Review *review) {
  search_chart(review, NULL);
  Raises raises = survey_raises(review);
  search_chart(review, &raises);
  release_raises(&raises);
}

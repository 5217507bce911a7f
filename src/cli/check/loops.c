/* Eventless transitions that an agent would take for ever. */
#include "entry.h"
#include "review.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MANY_REGIONS = -1 };

typedef struct {
  /* Of a parallel state: the region that has an eventless way out of it, 0 for none. */
  int64_t way_out;
  bool moves;             /* it or an ancestor has an eventless transition with a target */
  throng_transition next; /* of an atomic state: the one that it is sure to take at once */
} StateFacts;

typedef enum { UNSEEN, OPEN, CLOSED } Progress;

typedef struct {
  Progress progress;
  throng_transition after; /* the one that led to it */
  bool reported;
} Step;

typedef struct {
  Review *review;
  StateFacts *states;
  Step *steps;
  throng_transition current;
  throng_bytes stack; /* of transitions */
} Search;

static void note_moves(Search *search, const throng_transition_info *transition) {
  const throng_chart *chart = search->review->chart;
  if (!is_eventless(transition->desc) || !transition->targets.count) return;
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
static void find_next(Search *search, throng_state id, throng_transition offered) {
  const throng_chart *chart = search->review->chart;
  throng_ids own = transitions_of(chart, id), children = children_of(chart, id);
  for (uint32_t i = own.count; i-- > 0;)
    if (is_eventless(throng_transition_about(chart, own.items[i])->desc))
      offered = is_last_word(chart, own, i) ? own.items[i] : 0;
  search->states[id].moves |= search->states[parent_of(chart, id)].moves;
  for (uint32_t i = 0; i < children.count; i++) find_next(search, children.items[i], offered);

  if (!offered || !id || !throng_state_about(chart, id)->atomic) return;
  bool done = kind_of(chart, id) == THRONG_FINAL && !parent_of(chart, id);
  bool has_targets = throng_transition_about(chart, offered)->targets.count > 0;
  if (!done && !may_be_interrupted(search, id, has_targets)) search->states[id].next = offered;
}

/* The loop runs from `first` to the current transition, and is spelt from its end. */
static void report(Search *search, throng_transition first) {
  enum { MOST_NAMES = 6 };
  const throng_chart *chart = search->review->chart;
  const throng_transition_info *about = throng_transition_about(chart, first);
  if (search->steps[first].reported) return;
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
               "eventless loop: '%.80s'%s%s -> '%.80s' has no guard, so an agent there is stopped",
               start, id == first ? "" : " -> ...", rest, start);
}

static void push(Search *search, throng_transition id) {
  if (throng_bytes_append(&search->stack, &id, sizeof id)) run_out_of_memory();
}

static bool visit(void *context, throng_state id, bool as_usual) {
  (void)as_usual;
  Search *search = context;
  throng_transition next = search->states[id].next;
  if (next && search->steps[next].progress == OPEN) report(search, next);
  if (next && search->steps[next].progress == UNSEEN) {
    search->steps[next].after = search->current;
    push(search, next);
  }
  return true;
}

/* Depth first, with a stack of its own because a chain may be as long as the chart. */
static void search_from(Search *search, throng_transition start) {
  const throng_chart *chart = search->review->chart;
  for (push(search, start); search->stack.size;) {
    const throng_transition *stack = search->stack.data;
    throng_transition id = search->current = stack[search->stack.size / sizeof id - 1];
    bool unseen = search->steps[id].progress == UNSEEN;
    search->steps[id].progress = unseen ? OPEN : CLOSED;
    const throng_transition_info *about = throng_transition_about(chart, id);
    if (!unseen)
      search->stack.size -= sizeof id;
    else if (about->targets.count)
      enter_targets(&(Entry){chart, visit, search}, domain_of(chart, about), about->targets);
    else
      report(search, id);
  }
}

void find_eventless_loops(Review *review) {
  const throng_chart_info *about = review->about;
  Search search = {review, new_array(about->states + 1, sizeof(StateFacts)),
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

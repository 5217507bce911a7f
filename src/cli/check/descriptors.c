/* Descriptors that wait for an event which will not come. */
#include "lookup.h"
#include "review.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Review *review;
  bool *comes; /* for each event: the chart declares, sends or raises it, or a longer name */
} Arrivals;

static void expect(Arrivals *arrivals, throng_event id) {
  for (; id && !arrivals->comes[id]; id = prefix_of(arrivals->review->chart, id))
    arrivals->comes[id] = true;
}

/* Returns whether the state can be done. */
static bool expect_done_events(Arrivals *arrivals, throng_state id) {
  const throng_chart *chart = arrivals->review->chart;
  throng_ids children = children_of(chart, id);
  bool has_final = false, all_finish = true;
  for (uint32_t i = 0; i < children.count; i++) {
    throng_state_kind kind = kind_of(chart, children.items[i]);
    has_final |= kind == THRONG_FINAL;
    if (!is_history(kind)) all_finish &= expect_done_events(arrivals, children.items[i]);
  }
  bool finishes = kind_of(chart, id) == THRONG_PARALLEL ? all_finish : has_final;
  if (id && finishes) expect(arrivals, done_event_of(chart, id));
  return finishes;
}

/* False if a name is computed, and so could be any. */
static bool expect_messages(Arrivals *arrivals) {
  const Review *review = arrivals->review;
  for (throng_event id = 1; id <= review->about->events; id++)
    if (throng_event_about(review->chart, id)->desc) expect(arrivals, id);
  for (size_t i = 0; i < review->inventory.action_count; i++) {
    const PlacedAction *placed = &review->inventory.actions[i];
    const throng_action *action = placed->action;
    if (action->event_expr) return false;
    if (action->event)
      expect(arrivals, event_called(review->chart, placed->subchart, action->event));
  }
  return true;
}

static const char *why_never_done(const throng_chart *chart, throng_state id) {
  if (kind_of(chart, id) == THRONG_FINAL) return "is final, and it is its parent that is done";
  return kind_of(chart, id) == THRONG_PARALLEL ? "has a region that cannot be done"
                                               : "has no final child";
}

static void check_name(Arrivals *arrivals, throng_transition id, const char *name, bool quoted) {
  Review *review = arrivals->review;
  const throng_chart *chart = review->chart;
  throng_location where = throng_transition_about(chart, id)->desc->where;
  throng_state subchart = review->inventory.transition_scopes[id];
  const char *done =
      strncmp(name, DONE_STATE ".", sizeof DONE_STATE) == 0 ? name + sizeof DONE_STATE : NULL;
  if (!done && (quoted || name[strcspn(name, ",([")] != ',')) return;

  throng_state state = done ? state_called(chart, subchart, done) : 0;
  throng_event event = state ? done_event_of(chart, state) : event_called(chart, subchart, name);
  if (!event || arrivals->comes[event]) return;
  if (state)
    note_warning(&review->notes, where, "'%s' never comes, since '%s' %s", name,
                 name_of(chart, state), why_never_done(chart, state));
  else if (done)
    note_warning(&review->notes, where, "'%s' never comes, since no state is called '%s'", name,
                 done);
  else
    note_warning(&review->notes, where,
                 "the comma is part of the event's name, '%s'; separate events with spaces alone",
                 name);
}

/* Copies the first descriptor, less its quotes or wildcard, and returns what follows it. */
static const char *read_name(const char *list, char *name, bool quoted) {
  size_t length = 0;
  for (list += quoted; *list && !strchr(quoted ? "'" : SPACES, *list); list++) {
    list += quoted && *list == '\\' && list[1];
    name[length++] = *list;
  }
  if (!quoted && name[length - 1] == '*') length--;
  if (!quoted && length && name[length - 1] == '.') length--;
  name[length] = '\0';
  return list + (quoted && *list);
}

static void check_transition(Arrivals *arrivals, throng_transition id) {
  const char *list = throng_transition_about(arrivals->review->chart, id)->desc->event;
  if (!list) return;
  char *name = new_array(strlen(list) + 1, 1);
  while (*(list += strspn(list, SPACES))) {
    bool quoted = *list == '\'';
    list = read_name(list, name, quoted);
    check_name(arrivals, id, name, quoted);
  }
  free(name);
}

void find_vain_descriptors(Review *review) {
  Arrivals arrivals = {review, new_array(review->about->events + 1, sizeof(bool))};
  expect_done_events(&arrivals, 0);
  if (expect_messages(&arrivals))
    for (throng_transition id = 1; id <= review->about->transitions; id++)
      check_transition(&arrivals, id);
  free(arrivals.comes);
}

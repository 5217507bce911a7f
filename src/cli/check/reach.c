/* States that no agent can enter, even if every guard passes. */
#include "entry.h"
#include "review.h"

#include <stdlib.h>

typedef struct {
  bool reached;
  bool entered_as_usual;
  bool restores; /* a shallow history enters its reached children as usual */
} Marks;

typedef struct {
  Entry entry;
  Marks *marks;
  throng_state *queue; /* of the states reached */
  uint32_t count;
} Reach;

static bool visit(void *context, throng_state id, bool as_usual) {
  Reach *reach = context;
  Marks *marks = &reach->marks[id];
  if (!marks->reached) reach->queue[reach->count++] = id;
  marks->reached = true;
  if (!as_usual || marks->entered_as_usual) return false;
  return marks->entered_as_usual = true;
}

static bool starts_at(const throng_chart *chart, throng_state id, throng_state child) {
  throng_ids initial = initial_of(chart, id);
  return initial.count && initial.items[0] == child;
}

/* A record holds only states that were reached some other way. */
static void follow_history(Reach *reach, throng_state id) {
  const throng_chart *chart = reach->entry.chart;
  throng_state parent = parent_of(chart, id);
  if (initial_of(chart, id).count)
    enter_targets(&reach->entry, parent, initial_of(chart, id));
  else if (starts_at(chart, parent, id))
    enter_targets(&reach->entry, parent, first_child_of(chart, parent));
  else
    enter_as_usual(&reach->entry, parent);
  if (kind_of(chart, id) == THRONG_DEEP_HISTORY) return;
  reach->marks[parent].restores = true;
  throng_ids children = children_of(chart, parent);
  for (uint32_t i = 0; i < children.count; i++)
    if (reach->marks[children.items[i]].reached) enter_as_usual(&reach->entry, children.items[i]);
}

static void follow(Reach *reach, throng_state id) {
  const throng_chart *chart = reach->entry.chart;
  if (is_history(kind_of(chart, id))) follow_history(reach, id);
  if (reach->marks[parent_of(chart, id)].restores) enter_as_usual(&reach->entry, id);
  throng_ids own = transitions_of(chart, id);
  for (uint32_t i = 0; i < own.count; i++) {
    const throng_transition_info *about = throng_transition_about(chart, own.items[i]);
    if (about->targets.count) enter_targets(&reach->entry, domain_of(chart, about), about->targets);
  }
}

void find_unreachable_states(Review *review) {
  uint32_t states = review->about->states;
  Reach reach = {{review->chart, visit, &reach},
                 new_array(states + 1, sizeof(Marks)),
                 new_array(states + 1, sizeof(throng_state))};
  enter_as_usual(&reach.entry, 0);
  for (uint32_t i = 0; i < reach.count; i++) follow(&reach, reach.queue[i]);
  for (throng_state id = 1; id <= states && !entries_are_cut_short(); id++) {
    const throng_state_info *state = throng_state_about(review->chart, id);
    if (!reach.marks[id].reached && reach.marks[state->parent].reached)
      note_warning(&review->notes, state->desc->where,
                   "'%s' is unreachable: nothing that an agent can reach leads to it", state->name);
  }
  free(reach.marks);
  free(reach.queue);
}

/* A chart's states as a tree, with 0 for its top. Only the public API, so the command uses it too.
 */
#ifndef THRONG_FORMATS_CHART_TREE_H
#define THRONG_FORMATS_CHART_TREE_H

#include <throng/chart.h>

static inline bool is_history(throng_state_kind kind) {
  return kind == THRONG_SHALLOW_HISTORY || kind == THRONG_DEEP_HISTORY;
}

static inline throng_state_kind kind_of(const throng_chart *chart, throng_state id) {
  return id ? throng_state_about(chart, id)->kind : THRONG_STATE;
}

static inline throng_state parent_of(const throng_chart *chart, throng_state id) {
  return id ? throng_state_about(chart, id)->parent : 0;
}

static inline throng_ids children_of(const throng_chart *chart, throng_state id) {
  return id ? throng_state_about(chart, id)->children : throng_chart_about(chart)->children;
}

static inline throng_ids transitions_of(const throng_chart *chart, throng_state id) {
  return id ? throng_state_about(chart, id)->own_transitions
            : throng_chart_about(chart)->own_transitions;
}

/* A list of one, or of none. A history does not count. */
static inline throng_ids first_child_of(const throng_chart *chart, throng_state id) {
  throng_ids children = children_of(chart, id);
  for (uint32_t i = 0; i < children.count; i++)
    if (!is_history(kind_of(chart, children.items[i]))) return (throng_ids){&children.items[i], 1};
  return (throng_ids){0};
}

/* Where a compound state starts, or where a history leads by default. Empty for other states. */
static inline throng_ids initial_of(const throng_chart *chart, throng_state id) {
  throng_ids named =
      id ? throng_state_about(chart, id)->initial : throng_chart_about(chart)->initial;
  if (named.count || kind_of(chart, id) != THRONG_STATE) return named;
  return first_child_of(chart, id);
}

/* The child of `outer` that is or holds `id`, or else 0. */
static inline throng_state branch_to(const throng_chart *chart, throng_state outer,
                                     throng_state id) {
  while (id && parent_of(chart, id) != outer) id = parent_of(chart, id);
  return id;
}

static inline bool holds(const throng_chart *chart, throng_state outer, throng_state id) {
  return branch_to(chart, outer, id) != 0;
}

/* The innermost state that a transition with targets stays within: the source itself if it is
   spared. It may be a parallel state, which the transition then exits too. */
static inline throng_state home_of(const throng_chart *chart,
                                   const throng_transition_info *transition) {
  throng_state home = transition->source;
  if (!transition->desc->internal || kind_of(chart, home) != THRONG_STATE)
    home = parent_of(chart, home);
  for (uint32_t i = 0; i < transition->targets.count; i++)
    while (!holds(chart, home, transition->targets.items[i])) home = parent_of(chart, home);
  return home;
}

#endif

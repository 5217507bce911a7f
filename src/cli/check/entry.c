#include "entry.h"

#include "../../formats/chart_tree.h"

/* Each of many transitions may enter many states, so a review has an allowance. */
static uint64_t states_looked_at;

void renew_entry_allowance(void) { states_looked_at = 0; }

bool entries_are_cut_short(void) { return states_looked_at > 100000000; }

static bool holds_any(const throng_chart *chart, throng_state outer, throng_ids states) {
  for (uint32_t i = 0; i < states.count; i++) {
    throng_state id = states.items[i];
    for (states_looked_at++; id > outer; states_looked_at++) id = parent_of(chart, id);
    if (id == outer) return true;
  }
  return false;
}

/* A history of the parallel state stands for all of its regions. */
static void enter_other_regions(const Entry *entry, throng_state id, throng_ids targets) {
  const throng_chart *chart = entry->chart;
  if (kind_of(chart, id) != THRONG_PARALLEL) return;
  for (uint32_t i = 0; i < targets.count; i++)
    if (is_history(kind_of(chart, targets.items[i])) && parent_of(chart, targets.items[i]) == id)
      return;
  throng_ids regions = children_of(chart, id);
  for (uint32_t i = 0; i < regions.count && !entries_are_cut_short(); i++)
    if (!is_history(kind_of(chart, regions.items[i])) &&
        !holds_any(chart, regions.items[i], targets))
      enter_as_usual(entry, regions.items[i]);
}

void enter_targets(const Entry *entry, throng_state domain, throng_ids targets) {
  for (uint32_t i = 0; i < targets.count && !entries_are_cut_short(); i++) {
    throng_ids earlier = {targets.items, i};
    throng_state id = targets.items[i];
    enter_as_usual(entry, id);
    while ((id = parent_of(entry->chart, id)) != domain && !holds_any(entry->chart, id, earlier)) {
      entry->visit(entry->context, id, false);
      enter_other_regions(entry, id, targets);
    }
  }
  enter_other_regions(entry, domain, targets);
}

void enter_as_usual(const Entry *entry, throng_state id) {
  if (!entry->visit(entry->context, id, true) || is_history(kind_of(entry->chart, id))) return;
  states_looked_at += 4 + children_of(entry->chart, id).count;
  enter_targets(entry, id, initial_of(entry->chart, id));
}

#include "raises.h"

#include "entry.h"
#include "lookup.h"

#include <stdlib.h>
#include <string.h>

Raises survey_raises(const Review *review) {
  uint32_t events = review->about->events;
  Raises raises = {review, new_array(events + 1, sizeof(bool)),
                   new_array(events + 1, sizeof(throng_transition))};
  bool computes = false;
  for (size_t i = 0; i < review->inventory.action_count; i++) {
    const PlacedAction *placed = &review->inventory.actions[i];
    const throng_action *action = placed->action;
    if (action->kind != THRONG_RAISE) continue;
    computes |= !action->event;
    if (action->event)
      raises.internal[event_called(review->chart, placed->subchart, action->event)] = true;
  }
  for (throng_event id = 1; id <= events; id++) {
    const char *name = event_name(review->chart, id);
    raises.internal[id] |= computes || *name == '*' || strncmp(name, "done", strlen("done")) == 0;
  }
  return raises;
}

void release_raises(Raises *raises) {
  free(raises->internal);
  free(raises->raiser);
}

bool hears_internal_events(const Raises *raises, const throng_transition_info *transition) {
  for (uint32_t i = 0; i < transition->events.count; i++)
    if (raises->internal[transition->events.items[i]]) return true;
  return false;
}

static void run_actions(Raises *raises, throng_actions actions, throng_state subchart) {
  for (size_t i = 0; i < actions.count; i++)
    if (actions.items[i].kind == THRONG_RAISE && actions.items[i].event)
      raises->raiser[event_called(raises->review->chart, subchart, actions.items[i].event)] =
          raises->taken;
}

static bool enter(void *context, throng_state id, bool as_usual) {
  (void)as_usual;
  Raises *raises = context;
  const throng_chart *chart = raises->review->chart;
  run_actions(raises, throng_state_about(chart, id)->desc->on_entry,
              raises->review->inventory.state_scopes[id]);
  return true;
}

void take_transition(Raises *raises, throng_transition id) {
  const throng_chart *chart = raises->review->chart;
  const throng_transition_info *about = throng_transition_about(chart, id);
  raises->taken = id;
  run_actions(raises, about->desc->actions, raises->review->inventory.transition_scopes[id]);
  if (!about->targets.count) return;
  throng_state domain = domain_of(chart, about);
  for (throng_state left = about->source; left != domain; left = parent_of(chart, left))
    run_actions(raises, throng_state_about(chart, left)->desc->on_exit,
                raises->review->inventory.state_scopes[left]);
  enter_targets(&(Entry){chart, enter, raises}, domain, about->targets);
}

bool hears_what_was_raised(const Raises *raises, const throng_transition_info *transition) {
  for (uint32_t i = 0; i < transition->events.count; i++)
    if (raises->raiser[transition->events.items[i]] == raises->taken) return true;
  return false;
}

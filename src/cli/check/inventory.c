#include "inventory.h"

#include "review.h"

#include <stdlib.h>

static void add_actions(Inventory *inventory, throng_actions actions, throng_state subchart,
                        throng_location where) {
  for (size_t i = 0; i < actions.count; i++) {
    const throng_action *action = &actions.items[i];
    PlacedAction placed = {action, subchart, action->where.file ? action->where : where};
    if (throng_bytes_append(&inventory->memory, &placed, sizeof placed)) run_out_of_memory();
    if (action->kind != THRONG_IF) continue;
    add_actions(inventory, action->then, subchart, where);
    add_actions(inventory, action->otherwise, subchart, where);
  }
}

static void add_part(Inventory *inventory, const throng_chart *chart, const throng_part *part) {
  if (part->kind == THRONG_PART_TRANSITION) {
    const throng_transition_desc *desc = throng_transition_about(chart, part->id)->desc;
    inventory->transition_scopes[part->id] = part->subchart;
    add_actions(inventory, desc->actions, part->subchart, desc->where);
  }
  if (part->kind != THRONG_PART_STATE) return;
  const throng_state_info *state = throng_state_about(chart, part->id);
  const throng_state_desc *desc = state->desc;
  inventory->state_scopes[part->id] = state->is_subchart ? part->id : part->subchart;
  throng_actions lists[] = {desc->initial_actions, desc->on_entry, desc->on_update, desc->on_exit};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
    add_actions(inventory, lists[i], inventory->state_scopes[part->id], desc->where);
}

Inventory take_inventory(const throng_chart *chart) {
  const throng_chart_info *about = throng_chart_about(chart);
  Inventory inventory = {.state_scopes = new_array(about->states + 1, sizeof(throng_state)),
                         .transition_scopes =
                             new_array(about->transitions + 1, sizeof(throng_state))};
  add_actions(&inventory, about->desc->initial_actions, 0, about->desc->where);
  for (uint32_t i = 0; i < about->part_count; i++) add_part(&inventory, chart, &about->parts[i]);
  inventory.actions = inventory.memory.data;
  inventory.action_count = inventory.memory.size / sizeof(PlacedAction);
  return inventory;
}

void release_inventory(Inventory *inventory) {
  throng_bytes_release(&inventory->memory);
  free(inventory->state_scopes);
  free(inventory->transition_scopes);
}

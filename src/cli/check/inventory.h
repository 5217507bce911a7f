/* What several checks need to know about a chart's parts, gathered once. */
#ifndef THRONG_CLI_CHECK_INVENTORY_H
#define THRONG_CLI_CHECK_INVENTORY_H

#include <throng/chart.h>

typedef struct {
  const throng_action *action;
  throng_state subchart; /* whose names it uses, or 0 */
  throng_location where;
} PlacedAction;

typedef struct {
  PlacedAction *actions; /* those in branches too */
  size_t action_count;
  throng_state *state_scopes, *transition_scopes; /* the subchart whose names each uses, or 0 */
  throng_bytes memory;                            /* of the actions */
} Inventory;

Inventory take_inventory(const throng_chart *chart);
void release_inventory(Inventory *inventory);

#endif

/* Cancels of an id that no send has. */
#include "review.h"

#include <stdlib.h>
#include <string.h>

/* Each subchart has its own ids. */
static int compare_ids(const void *left, const void *right) {
  const PlacedAction *a = left, *b = right;
  if (a->subchart != b->subchart) return a->subchart < b->subchart ? -1 : 1;
  return strcmp(a->action->id, b->action->id);
}

void find_vain_cancels(Review *review) {
  PlacedAction *sends = new_array(review->inventory.action_count + 1, sizeof *sends);
  size_t count = 0;
  for (size_t i = 0; i < review->inventory.action_count; i++) {
    const PlacedAction *placed = &review->inventory.actions[i];
    if (placed->action->kind != THRONG_CANCEL && placed->action->id) sends[count++] = *placed;
  }
  qsort(sends, count, sizeof *sends, compare_ids);
  for (size_t i = 0; i < review->inventory.action_count; i++) {
    const PlacedAction *placed = &review->inventory.actions[i];
    if (placed->action->kind != THRONG_CANCEL || !is_given(placed->action->id)) continue;
    if (!bsearch(placed, sends, count, sizeof *sends, compare_ids))
      note_warning(&review->notes, placed->where,
                   "this cancels nothing, since no send %shas the id '%s'",
                   placed->subchart ? "of its subchart " : "", placed->action->id);
  }
  free(sends);
}

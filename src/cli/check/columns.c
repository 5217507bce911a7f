/* Columns of an XState machine that mean nothing until the host writes them. */
#include "review.h"

/* JSON has no Infinity, so such a column is the XState reader's, for a delay that only has a name.
   The machine cannot assign it, though a chart that includes the machine can. */
static bool is_unset_delay(const throng_part *part, const throng_column_desc *desc) {
  return !part->subchart && desc->initial && strcmp(desc->initial, "Infinity") == 0;
}

void find_unset_columns(Review *review) {
  for (uint32_t i = 0; i < review->about->part_count; i++) {
    const throng_part *part = &review->about->parts[i];
    if (part->kind != THRONG_PART_COLUMN) continue;
    const throng_column_desc *desc = throng_column_about(review->chart, part->id)->desc;
    if (!is_in_json(desc->where)) continue;
    if (is_unset_delay(part, desc))
      note_warning(&review->notes, desc->where,
                   "the delay '%s' has no value, so it never ends unless the host writes that "
                   "column; give it milliseconds in 'context' or 'delays'",
                   desc->name);
    else if (desc->type == COLLECTION_TYPE)
      note_warning(&review->notes, desc->where,
                   "no column can hold an array or an empty object, so the host must keep what "
                   "'%s' holds; its column is a u32 that starts at 0, such as for an index",
                   desc->name);
  }
}

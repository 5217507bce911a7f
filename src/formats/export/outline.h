/* Where each part of a chart stands in its document, so that it loads with the id that it has. */
#ifndef THRONG_FORMATS_EXPORT_OUTLINE_H
#define THRONG_FORMATS_EXPORT_OUTLINE_H

#include "scratch.h"

#include <throng/chart.h>

typedef struct OutlineNode {
  throng_part part;
  throng_state holder; /* the state in whose element it stands */
  uint32_t order;      /* its t:order, or 0 if its place is enough */
  struct OutlineNode *first_child, *next;
} OutlineNode;

/* Returns the node for the top of the chart, or null if the text has failed. */
const OutlineNode *tg_outline(const throng_chart *chart, Scratch *scratch);

#endif

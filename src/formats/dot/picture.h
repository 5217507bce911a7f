/* What is worked out about a chart before it is drawn. */
#ifndef THRONG_FORMATS_DOT_PICTURE_H
#define THRONG_FORMATS_DOT_PICTURE_H

#include "formats/chart_tree.h"
#include "formats/text.h"

typedef struct {
  Text *text;
  const throng_chart *chart;
  /* Lists of the transitions whose captions lie in each state. */
  throng_transition *first, *next;
  /* Where each state starts and ends, counted in states down the page. */
  uint32_t *top, *bottom;
  uint32_t *arrows_above;               /* how many join each state to a sibling above it */
  uint64_t longest_arrow, total_length; /* in the same unit */
  throng_bytes memory;
} Picture;

/* On failure fails the text. Release the memory either way. */
Picture tg_plan_picture(Text *text, const throng_chart *chart);

/* Where its arrows from the initial dot or from a history lead. With none, it shows no dot. */
throng_ids tg_defaults_shown(const throng_chart *chart, throng_state id);

/* The time that dot takes grows steeply with the length of the arrows. So in a tangled chart the
   longest are left out, and those transitions are lines in their source, as targetless ones are. */
bool tg_has_arrows(const Picture *picture, const throng_transition_info *transition);

#endif

/* The edges of the picture. A transition's caption is a node, "t7", with a line from its source and
   an arrow to each target. That serves any source and targets alike, and spares dot what it gets
   wrong among clusters: edge labels, edges within a rank, and edges from a cluster into itself. */
#ifndef THRONG_FORMATS_DOT_ARROWS_H
#define THRONG_FORMATS_DOT_ARROWS_H

#include "formats/text.h"

#include <throng/chart.h>

/* For a transition that has targets. One that spares its source starts at the node "any7". */
void tg_draw_transition(Text *text, const throng_chart *chart, throng_transition id);

/* From a compound state's initial dot, "i7", or from a history. */
void tg_draw_defaults(Text *text, const throng_chart *chart, throng_state id);

#endif

/* The edges of the picture. A transition's caption is a node, "t7", with a line from its source and
   an arrow to each target. That serves any source and targets alike, and spares dot what it gets
   wrong among clusters: edge labels, edges within a rank, and edges from a cluster into itself. */
#ifndef THRONG_FORMATS_DOT_ARROWS_H
#define THRONG_FORMATS_DOT_ARROWS_H

#include "picture.h"

/* For a transition that has arrows. One that spares its source starts at the node "any7". */
void tg_draw_transition(const Picture *picture, throng_transition id);

/* From a compound state's initial dot, "i7", or from a history. */
void tg_draw_defaults(const Picture *picture, throng_state id);

/* Unseen edges that line regions up under an unseen dot, and in a large chart put children in rows,
   where dot would make one long one. */
void tg_arrange_children(const Picture *picture, throng_state id);

#endif

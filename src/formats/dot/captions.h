/* What the picture says about states and transitions. Each of these writes a `label` attribute. */
#ifndef THRONG_FORMATS_DOT_CAPTIONS_H
#define THRONG_FORMATS_DOT_CAPTIONS_H

#include "picture.h"

/* Its name, then a line for each thing that happens in it and has no arrow. With 0, the
   same for the chart. */
void tg_caption_state(const Picture *picture, throng_state id);

void tg_caption_transition(const Picture *picture, const throng_transition_info *about);

#endif

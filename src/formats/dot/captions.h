/* What the picture says about states and transitions. Each of these writes a `label` attribute. */
#ifndef THRONG_FORMATS_DOT_CAPTIONS_H
#define THRONG_FORMATS_DOT_CAPTIONS_H

#include "formats/text.h"

#include <throng/chart.h>

/* Its name, then a line for each thing that happens in it without a change of state. With 0, the
   same for the chart. */
void tg_caption_state(Text *text, const throng_chart *chart, throng_state id);

void tg_caption_transition(Text *text, const throng_chart *chart,
                           const throng_transition_info *about, bool names_targets);

#endif

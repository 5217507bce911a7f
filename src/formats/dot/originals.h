/* What an XState machine's author wrote, where its reader had to say that in SCXML's terms. */
#ifndef THRONG_FORMATS_DOT_ORIGINALS_H
#define THRONG_FORMATS_DOT_ORIGINALS_H

#include <throng/chart.h>

/* Part of a string. It has a null `start` where the text is not of the kind asked for. */
typedef struct {
  const char *start, *end;
} Excerpt;

/* The name of a guard, if the condition is just a call of one in backticks. */
Excerpt tg_original_guard(const char *cond);

/* The name of a delay, if the expression turns its milliseconds into seconds. */
Excerpt tg_original_delay(const char *seconds, throng_location where);

/* The key under a state's `after`, if the descriptor is of the event that stands for it. */
Excerpt tg_original_after(const throng_chart *chart, throng_state id, const char *descriptor);

/* A state's entry or exit actions, less those that send and cancel such events. */
throng_actions tg_original_actions(const throng_chart *chart, throng_state id,
                                   throng_actions actions);

#endif

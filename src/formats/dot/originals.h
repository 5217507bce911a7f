/* What an XState machine's author wrote, where its reader had to say that in SCXML's terms. */
#ifndef THRONG_FORMATS_DOT_ORIGINALS_H
#define THRONG_FORMATS_DOT_ORIGINALS_H

#include "formats/xstate_names.h"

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

/* A condition, less the test that keeps a probe from a wildcard. Null if that is all of it. */
const char *tg_original_cond(const char *cond);

/* The actor's id, if the descriptor is of an answer that starts with `kind`. */
Excerpt tg_original_answer(const char *descriptor, const char *kind);

/* Whether it stands for its source's `onDone`. */
bool tg_is_on_done(const throng_chart *chart, const throng_transition_info *about);

/* What an action invokes. The id is null if that is not its job. */
typedef struct {
  const char *id, *src;
} Invocation;

Invocation tg_original_invoke(const throng_action *action);

/* Whether the action is one of those that stand for an `invoke`. */
bool tg_serves_actors(const throng_action *action);

/* Whether it only holds the regions of its parent, which the author drew as a parallel state. */
bool tg_is_added_box(const throng_chart *chart, throng_state id);

/* A state's entry or exit actions, less those that send and cancel such events. */
throng_actions tg_original_actions(const throng_chart *chart, throng_state id,
                                   throng_actions actions);

#endif

/* The internal events of a chart, and which of them a transition is sure to raise. */
#ifndef THRONG_CLI_CHECK_RAISES_H
#define THRONG_CLI_CHECK_RAISES_H

#include "review.h"

typedef struct {
  const Review *review;
  bool *internal;            /* for each event: it may be in an agent's internal queue */
  throng_transition *raiser; /* for each event: the last transition taken that raises it */
  throng_transition taken;
} Raises;

Raises survey_raises(const Review *review);
void release_raises(Raises *raises);

bool hears_internal_events(const Raises *raises, const throng_transition_info *transition);

/* Notes what a transition always raises, with the states that it exits and enters. */
void take_transition(Raises *raises, throng_transition id);
bool hears_what_was_raised(const Raises *raises, const throng_transition_info *transition);

#endif

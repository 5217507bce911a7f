/* Puts a chart that has loaded through all that a host would do with it. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "checks.h"

enum { CHART_BUDGET = 32 << 20 };

/* Runs it, writes it in each format, and requires that its SCXML runs alike. Then does the same for
   an edit of it, and destroys it. */
void try_chart(throng_chart *chart, Choices choices);

#endif

/* Puts a chart that has loaded through all that a host would do with it. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "checks.h"

enum { CHART_BUDGET = 32 << 20 };

/* Runs it, writes it in each format, and requires that its SCXML runs alike. Then destroys it. */
void try_chart(throng_chart *chart, Choices choices);

/* The same for a file, if it loads. */
void try_chart_text(const void *text, size_t size, const char *name);

/* A value that is likely to be awkward for its type. */
void choose_value(Choices *choices, throng_population *population, throng_type type, void *value);

/* For an event of the population's chart. Returns its size. */
size_t choose_payload(Choices *choices, throng_population *population, throng_event event,
                      uint8_t payload[THRONG_MAX_PAYLOAD]);

#endif

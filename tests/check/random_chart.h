/* Small tangled charts, with one element on each line. Entering a state or firing a transition logs
   the number of its line. */
#ifndef THRONG_TESTS_CHECK_RANDOM_CHART_H
#define THRONG_TESTS_CHECK_RANDOM_CHART_H

#include <stdint.h>

/* SCXML, which the caller frees. Its events are a, a.b and c. */
char *random_scxml(uint64_t seed, int states);

#endif

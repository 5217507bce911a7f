#ifndef FUZZ_VALUES_H
#define FUZZ_VALUES_H

#include "fuzz.h"

/* A value that is likely to be awkward for its type. */
void choose_value(Choices *choices, throng_population *population, throng_type type, void *value);

/* For an event of the population's chart. Returns its size. */
size_t choose_payload(Choices *choices, throng_population *population, throng_event event,
                      uint8_t payload[THRONG_MAX_PAYLOAD]);

#endif

/* Machines in C strings, where ' stands for JSON's ". */
#ifndef THRONG_TESTS_MACHINES_H
#define THRONG_TESTS_MACHINES_H

#include "formats/reading.h"

/* It starts in the state a, whose members are `a`, and also has b. `top` ends with a comma. */
#define MACHINE(top, a) "{" top "'initial': 'a', 'states': {'a': {" a "}, 'b': {}}}"

/* The result lasts until the next call. */
const char *json(const char *text);

#endif

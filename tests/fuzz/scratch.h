/* A folder of the target's own, for all the files that an input names. */
#ifndef FUZZ_SCRATCH_H
#define FUZZ_SCRATCH_H

#include <stddef.h>

/* Around each input: it is the working folder meanwhile. libFuzzer's own paths may be relative. */
void enter_scratch(void);
void leave_scratch(void);

/* Leaves a fresh copy of a few charts in it, and nothing else. */
void refill_scratch(void);

void write_scratch_file(const char *name, const void *data, size_t size);

#endif

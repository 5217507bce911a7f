/* An input that is a chart's file. */
#ifndef FUZZ_CHART_FILE_H
#define FUZZ_CHART_FILE_H

#include <stddef.h>

/* Saves it in the scratch folder, whose charts it may include. If it loads, it gets the warnings of
   `throng check` and a trial. */
void try_chart_file(const void *text, size_t size, const char *name);

#endif

/* `throng check`. */
#ifndef THRONG_CLI_CHECK_H
#define THRONG_CLI_CHECK_H

#include "../options.h"

#include <throng/chart.h>

int check_chart(const Options *options);

/* For a chart that was read from `path`. They go to standard error. */
void print_warnings(const throng_chart *chart, const char *path);

#endif

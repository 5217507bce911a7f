/* The tools that turn a chart into a file: `throng draw`, `convert` and `header`. */
#ifndef THRONG_CLI_EXPORT_H
#define THRONG_CLI_EXPORT_H

#include "options.h"

int draw_chart(const Options *options);
int convert_chart(const Options *options);
int write_header(const Options *options);

#endif

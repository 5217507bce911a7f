/* Loading a chart. */
#ifndef THRONG_CLI_CHART_FILE_H
#define THRONG_CLI_CHART_FILE_H

#include <throng/throng.h>

/* The caller destroys the builder, which is null when out of memory. */
throng_builder *read_chart(const char *path);

/* On failure prints every error and returns null. */
throng_chart *build_chart(throng_builder *builder);

/* Both of those. */
throng_chart *load_chart(const char *path);

#endif

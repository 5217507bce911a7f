/* Drawing a chart, and reading the SVG back. */
#ifndef THRONG_TESTS_DRAW_PICTURE_H
#define THRONG_TESTS_DRAW_PICTURE_H

#include <throng/throng.h>

/* Destroys the builder. */
throng_chart *build_or_fail(throng_builder *builder);
throng_chart *chart_of(const char *scxml);

/* Draws and destroys the chart. Expects XML of plain shapes and text, with a group for each state
   and each transition that is not only implied. Returns the text, a line for each element, which
   the caller releases. */
throng_bytes words_drawn(throng_chart *chart);

#endif

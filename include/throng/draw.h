/* Laying a chart out with Graphviz. This is a library of its own, throng::draw. */
#ifndef THRONG_DRAW_H
#define THRONG_DRAW_H

#include <throng/base.h>
#include <throng/builder.h>

/* Appends the picture of what throng_write_dot wrote. Graphviz has globals, so calls take turns.
   `error` may be null. */
THRONG_API throng_status throng_draw_svg(const char *dot, throng_bytes *svg, throng_error *error);

#endif

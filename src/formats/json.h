/* Charts in JSON, which a build may be unable to read. */
#ifndef THRONG_FORMATS_JSON_H
#define THRONG_FORMATS_JSON_H

#include "file.h"

/* Whether it is source code that makes an XState machine. */
bool tg_is_javascript(ChartFile file);

/* By how the text starts, or if that is like neither format, by the file's name. JavaScript
   counts, since the reader of JSON says what to do with it. */
bool tg_is_json(ChartFile file);

/* Adds an XState machine to the builder, or to its open subchart, and records any errors. */
void tg_add_json_chart(throng_builder *builder, ChartFile file);

#endif

/* Reading charts from files, and writing them as text. */
#ifndef THRONG_FORMATS_H
#define THRONG_FORMATS_H

#include <throng/base.h>
#include <throng/builder.h>

/* Reads and builds a file of SCXML or XState JSON. On failure returns null and fills
   `first_error`, if given. */
THRONG_API throng_chart *throng_load_chart(const char *path, throng_error *first_error);

/* These add a document to a builder, for a host that has its own allocator or file system, wants
   every error, or adds parts in C. `name` stands for the file in error messages, and includes are
   looked for beside it. If it is null, they are refused. */
THRONG_API throng_status throng_read_chart_file(throng_builder *builder, const char *path);
THRONG_API throng_status throng_read_chart_text(throng_builder *builder, const char *text,
                                                size_t size, const char *name);

/* Each of these appends UTF-8 to `text`, or on failure nothing. `error` may be null. */

/* SCXML that loads to the same behaviour, with no includes. */
THRONG_API throng_status throng_write_scxml(const throng_chart *chart, throng_bytes *text,
                                            throng_error *error);

/* A C header of the chart's ids and payload structs. With a null `prefix`, its names start with the
   chart's. */
THRONG_API throng_status throng_write_header(const throng_chart *chart, const char *prefix,
                                             throng_bytes *text, throng_error *error);

/* A graph for Graphviz's dot. State 7 has the id "s7", and the edges of transition 7 the class
   "t7". */
THRONG_API throng_status throng_write_dot(const throng_chart *chart, throng_bytes *text,
                                          throng_error *error);

#endif

/* Showing a place in a chart's file, and other text that a terminal must not obey. */
#ifndef THRONG_CLI_CHECK_SOURCE_H
#define THRONG_CLI_CHECK_SOURCE_H

#include <throng/base.h>

/* A file as UTF-8, and how far it has been read. All zero is closed. */
typedef struct {
  throng_bytes text;
  size_t offset;
  uint32_t line, column;
} Source;

/* A file that cannot be read a second time, such as a pipe, has no lines to show. */
Source open_source(const char *path);
void close_source(Source *source);

/* These write to standard error, and need a thread whose locale is UTF-8. */

/* The line, or of a long one the part around the column, and a caret. Places come in order. */
void print_excerpt(Source *source, uint32_t line, uint32_t column);

void print_line_safely(const char *text);

#endif

/* Making a throng_error. */
#ifndef THRONG_BASE_ERROR_H
#define THRONG_BASE_ERROR_H

#include <stdarg.h>
#include <throng/builder.h>

#define ERROR_LABEL "error: "

/* An initialiser, for a cause that is a literal. */
#define FIXED_ERROR(problem, cause) \
  { problem, 0, 0, ERROR_LABEL cause, 0, sizeof ERROR_LABEL - 1 }

void tg_format_error(throng_error *error, throng_problem problem, throng_location where,
                     const char *format, va_list arguments);

#endif

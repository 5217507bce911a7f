/* The one place that knows how an error is worded. */
#include "base/error.h"

#include <stdio.h>

enum { LONGEST_PATH = 500 };

void throng_set_error(throng_error *error, throng_problem problem, throng_location where,
                      const char *cause) {
  if (!error) return;
  throng_error made = {problem, where.line, where.column};
  made.file_length = (uint16_t)snprintf(made.text, sizeof made.text, "%.*s", LONGEST_PATH,
                                        where.file ? where.file : "");
  char position[32] = "";
  if (where.line)
    (void)snprintf(position, sizeof position, "%s%u:%u", where.file ? ":" : "", where.line,
                   where.column);
  size_t used = made.file_length;
  used += (size_t)snprintf(made.text + used, sizeof made.text - used, "%s%s" ERROR_LABEL, position,
                           where.file || where.line ? ": " : "");
  made.cause_start = (uint16_t)used;
  (void)snprintf(made.text + used, sizeof made.text - used, "%s", cause ? cause : "unknown cause");
  *error = made; /* only now, as the cause may lie in the old text */
}

void tg_format_error(throng_error *error, throng_problem problem, throng_location where,
                     const char *format, va_list arguments) {
  char cause[sizeof error->text];
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  throng_set_error(error, problem, where, cause);
}

const char *throng_error_cause(const throng_error *error) {
  return error && error->cause_start < sizeof error->text ? error->text + error->cause_start : "";
}

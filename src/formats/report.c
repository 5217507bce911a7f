#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tg_report_error(throng_builder *builder, throng_problem problem, throng_location where,
                     const char *format, ...) {
  char cause[768];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  throng_add_error(builder, problem, where, cause);
}

bool tg_report_shortage(throng_builder *builder, const char *file) {
  if (errno != ENOMEM) return false;
  throng_add_error(builder, THRONG_PROBLEM_MEMORY, (throng_location){.file = file},
                   throng_status_text(THRONG_NO_MEMORY));
  return true;
}

static void append(Advice *advice, const char *before, const char *name, const char *after) {
  size_t used = strlen(advice->text);
  (void)snprintf(advice->text + used, sizeof advice->text - used, "%s%s%s", before, name, after);
}

Advice tg_advise(const char *typed, const char *const *valid) {
  if (!valid[0]) return (Advice){"it takes none"};

  throng_suggestion suggestion = {.name = typed};
  for (size_t i = 0; valid[i]; i++) throng_suggest(&suggestion, valid[i]);

  Advice advice = {""};
  if (suggestion.best) {
    append(&advice, "did you mean '", suggestion.best, "'?");
    return advice;
  }
  append(&advice, "expected ", valid[0], "");
  for (size_t i = 1; valid[i]; i++) append(&advice, valid[i + 1] ? ", " : " or ", valid[i], "");
  return advice;
}

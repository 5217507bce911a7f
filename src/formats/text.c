#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Text tg_begin_text(const throng_chart *chart, throng_bytes *bytes, throng_error *error) {
  Text text = {bytes, bytes ? bytes->size : 0, error, THRONG_OK};
  if (error) *error = (throng_error){0};
  if (!chart || !bytes)
    tg_fail_text(&text, THRONG_BAD_ARGUMENT, THRONG_PROBLEM_STRUCTURE, "the %s is null",
                 chart ? "text" : "chart");
  return text;
}

throng_status tg_end_text(Text *text) {
  if (text->status && text->bytes && text->bytes->size > text->start) {
    text->bytes->size = text->start;
    ((char *)text->bytes->data)[text->start] = 0;
  }
  return text->status;
}

void tg_write_slice(Text *text, const char *bytes, size_t size) {
  throng_status status = text->status ? THRONG_OK : throng_bytes_append(text->bytes, bytes, size);
  if (status) tg_fail_text(text, status, THRONG_PROBLEM_MEMORY, "%s", throng_status_text(status));
}

void tg_write(Text *text, const char *string) { tg_write_slice(text, string, strlen(string)); }

void tg_write_format(Text *text, const char *format, ...) {
  char line[512];
  va_list arguments;
  va_start(arguments, format);
  int size = vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  if (size >= 0 && (size_t)size < sizeof line)
    tg_write_slice(text, line, (size_t)size);
  else
    tg_fail_text(text, THRONG_LIMIT, THRONG_PROBLEM_LIMIT, "a line is too long: %.80s", line);
}

void tg_fail_text(Text *text, throng_status status, throng_problem problem, const char *format,
                  ...) {
  if (text->status) return;
  text->status = status;
  char cause[sizeof text->error->text];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  throng_set_error(text->error, problem, (throng_location){0}, cause);
}

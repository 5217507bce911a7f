/* Appending to the caller's text. After a failure the rest is skipped, so only the end is checked.
 */
#ifndef THRONG_FORMATS_TEXT_H
#define THRONG_FORMATS_TEXT_H

#include <throng/builder.h>

#ifdef __GNUC__
#define FORMATS_LIKE_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define FORMATS_LIKE_PRINTF(string, first)
#endif

typedef struct {
  throng_bytes *bytes;
  size_t start;
  throng_error *error; /* may be null */
  throng_status status;
} Text;

/* Fails at once for a null chart or null bytes. */
Text tg_begin_text(const throng_chart *chart, throng_bytes *bytes, throng_error *error);

/* After a failure, takes back what was appended. */
throng_status tg_end_text(Text *text);

void tg_write_slice(Text *text, const char *bytes, size_t size);
void tg_write(Text *text, const char *string);

/* For numbers and fixed words: the result must be short, so names go through tg_write. */
FORMATS_LIKE_PRINTF(2, 3) void tg_write_format(Text *text, const char *format, ...);

FORMATS_LIKE_PRINTF(4, 5)
void tg_fail_text(Text *text, throng_status status, throng_problem problem, const char *format,
                  ...);

#endif

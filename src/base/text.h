/* Words and numbers in text. Nothing here depends on the locale. */
#ifndef THRONG_BASE_TEXT_H
#define THRONG_BASE_TEXT_H

#include <throng/base.h>

typedef struct {
  const char *start;
  size_t length;
} Slice;

/* For printf's "%.*s". */
#define SLICE_ARGUMENTS(slice) (int)(slice).length, (slice).start

/* For "%s%s%s": the end of a message about an unknown name, from a throng_suggestion. */
#define HINT_ARGUMENTS(nearest) \
  (nearest).best ? "; did you mean '" : "", (nearest).best ? (nearest).best : "", \
      (nearest).best ? "'?" : ""

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static inline const char *skip_spaces(const char *text) {
  while (is_space(*text)) text++;
  return text;
}

static inline bool is_blank(const char *text) { return !text || !*skip_spaces(text); }

uint64_t tg_hash(const void *bytes, size_t size);

bool tg_slice_is(Slice slice, const char *text);

/* Takes the next word off a list that spaces separate. False at its end, or if it is null. */
bool tg_next_word(const char **list, Slice *word);

/* The next mark like the one at `quote` that no backslash escapes, or null. */
const char *tg_closing_quote(const char *quote);

/* Reads an unsigned decimal with an optional exponent, times 10 to the `scale`. Returns where it
   ends, or null if there is none. */
const char *tg_read_decimal(const char *text, int scale, double *value);

/* To the nearest microsecond. A negative or NaN delay is 0; one too long for the clock is its end.
 */
throng_time tg_round_time(double microseconds);

#endif

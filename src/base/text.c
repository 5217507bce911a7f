#include "base/text.h"

#include "base/bits.h"
#include "base/floats.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* FNV-1a. Hosts keep symbols, which are these hashes, so it must never change. */
uint64_t tg_hash(const void *bytes, size_t size) {
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
  return hash;
}

throng_symbol throng_symbol_of(const char *text) {
  return text && *text ? tg_hash(text, strlen(text)) : 0;
}

bool tg_slice_is(Slice slice, const char *text) {
  return strlen(text) == slice.length && !memcmp(slice.start, text, slice.length);
}

bool tg_next_word(const char **list, Slice *word) {
  if (!*list) return false;
  const char *start = skip_spaces(*list), *end = start;
  while (*end && !is_space(*end)) end++;
  *word = (Slice){start, (size_t)(end - start)};
  *list = end;
  return end > start;
}

const char *tg_closing_quote(const char *quote) {
  const char *end = quote + 1;
  while (*end && *end != *quote) end += *end == '\\' && end[1] ? 2 : 1;
  return *end ? end : NULL;
}

static const char *read_exponent(const char *text, long *exponent) {
  enum { BEYOND_ANY_DOUBLE = 100000 };
  if (*text != 'e' && *text != 'E') return text;
  if (!is_digit(text[text[1] == '+' || text[1] == '-' ? 2 : 1])) return text;
  char *end = NULL;
  long written = strtol(text + 1, &end, 10);
  *exponent += MAX(-BEYOND_ANY_DOUBLE, MIN(written, BEYOND_ANY_DOUBLE));
  return end;
}

/* strtod wants the locale's decimal point, so it gets the number without one: 1.5 as 15e-1. */
const char *tg_read_decimal(const char *text, int scale, double *value) {
  enum { MOST_DIGITS = 800 };
  char digits[MOST_DIGITS + 32] = "0";
  size_t count = 1;
  long exponent = scale;
  if (!is_digit(text[*text == '.'])) return NULL;
  for (bool fraction = false; is_digit(*text) || (*text == '.' && !fraction); text++) {
    if (*text == '.') {
      fraction = true;
    } else if (count < MOST_DIGITS) {
      if (count > 1 || *text != '0') digits[count++] = *text;
      exponent -= fraction;
    } else {
      exponent += !fraction;
    }
  }
  text = read_exponent(text, &exponent);
  (void)snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
  *value = strtod(digits, NULL);
  return text;
}

throng_time tg_round_time(double microseconds) {
  if (microseconds >= 0x1p63) return INT64_MAX;
  return microseconds > 0 ? (throng_time)round(microseconds) : 0;
}

static throng_status read_duration(const char *text, throng_time *duration) {
  static const char *const units[] = {"us", "ms", "s"};
  double value = 0;
  text = skip_spaces(text);
  const char *rest = tg_read_decimal(text, 0, &value);
  Slice unit;
  if (!tg_next_word(&rest, &unit) || *skip_spaces(rest)) return THRONG_BAD_ARGUMENT;
  for (int i = 0; i < (int)LENGTH(units); i++) {
    if (!tg_slice_is(unit, units[i])) continue;
    tg_read_decimal(text, 3 * i, &value);
    if (tg_round_time(value) == INT64_MAX) return THRONG_LIMIT;
    *duration = tg_round_time(value);
    return THRONG_OK;
  }
  return THRONG_BAD_ARGUMENT;
}

throng_status throng_parse_duration(const char *text, throng_time *duration) {
  if (!text || !duration) return THRONG_BAD_ARGUMENT;
  FloatMode mode = tg_default_float_mode();
  throng_status status = read_duration(text, duration);
  tg_restore_float_mode(mode);
  return status;
}

static void use_decimal_point(char *text) {
  char *point = text + strspn(text, "-0123456789");
  if (!*point || *point == 'e') return;
  const char *fraction = point + strcspn(point, "0123456789");
  *point = '.';
  memmove(point + 1, fraction, strlen(fraction) + 1);
}

static throng_number_text write_number(double value, throng_type type) {
  throng_number_text out = {"NaN"};
  if (isnan(value)) return out;
  if (isinf(value))
    return value > 0 ? (throng_number_text){"Infinity"} : (throng_number_text){"-Infinity"};
  if (value == trunc(value) && fabs(value) < 0x1p63) {
    (void)snprintf(out.text, sizeof out.text, "%lld", (long long)value);
    return out;
  }
  bool single = type == THRONG_F32;
  for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
    (void)snprintf(out.text, sizeof out.text, "%.*g", digits, value);
    if ((single ? strtof(out.text, NULL) : strtod(out.text, NULL)) == value) break;
  }
  use_decimal_point(out.text);
  return out;
}

throng_number_text throng_format_number(double value, throng_type type) {
  FloatMode mode = tg_default_float_mode();
  throng_number_text text = write_number(value, type);
  tg_restore_float_mode(mode);
  return text;
}

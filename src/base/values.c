/* Values as people type them. */
#include "base/bits.h"
#include "base/floats.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* As in expressions, true is 1 and false is 0. */
static const char *read_word(const char *text, double *number) {
  static const struct {
    const char *word;
    double value;
  } words[] = {{"true", 1}, {"false", 0}, {"NaN", NAN}, {"Infinity", INFINITY}};
  for (size_t i = 0; i < LENGTH(words); i++) {
    if (strncmp(text, words[i].word, strlen(words[i].word)) != 0) continue;
    *number = words[i].value;
    return text + strlen(words[i].word);
  }
  return NULL;
}

/* Returns what follows the number, or null if there is none or it reaches `overflow`. */
static const char *read_number(const char *text, double overflow, double *number) {
  text = skip_spaces(text);
  bool negative = *text == '-';
  text += negative || *text == '+';
  const char *rest = tg_read_decimal(text, 0, number);
  if (rest && *number >= overflow) return NULL;
  if (!rest) rest = read_word(text, number);
  if (rest && negative) *number = -*number;
  return rest ? skip_spaces(rest) : NULL;
}

static bool read_floats(const char *text, size_t count, void *value) {
  const double rounds_to_infinity = 0x1.ffffffp127;
  float floats[3];
  for (size_t i = 0; i < count; i++) {
    double number = 0;
    const char *rest = read_number(text, rounds_to_infinity, &number);
    if (!rest || *rest != (i + 1 < count ? ',' : '\0')) return false;
    floats[i] = (float)number;
    text = rest + 1;
  }
  memcpy(value, floats, count * sizeof *floats);
  return true;
}

static bool is_whole_within(double number, double least, double most) {
  return number >= least && number <= most && number == floor(number);
}

static bool read_scalar(const char *text, throng_type type, void *value) {
  double number = 0;
  const char *rest = read_number(text, INFINITY, &number);
  if (!rest || *rest) return false;
  if (type == THRONG_BOOL && is_whole_within(number, 0, 1))
    memcpy(value, &(bool){number != 0}, sizeof(bool));
  else if (type == THRONG_I32 && is_whole_within(number, INT32_MIN, INT32_MAX))
    memcpy(value, &(int32_t){(int32_t)number}, sizeof(int32_t));
  else if (type == THRONG_U32 && is_whole_within(number, 0, UINT32_MAX))
    memcpy(value, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
  else if (type == THRONG_F64)
    memcpy(value, &number, sizeof number);
  else
    return false;
  return true;
}

throng_status throng_parse_value(const char *text, throng_type type, void *value) {
  if (!text || !value) return THRONG_BAD_ARGUMENT;
  bool floats = type == THRONG_F32 || type == THRONG_VEC2 || type == THRONG_VEC3;
  FloatMode mode = tg_default_float_mode();
  bool valid = floats ? read_floats(text, throng_type_size(type) / sizeof(float), value)
                      : read_scalar(text, type, value);
  tg_restore_float_mode(mode);
  return valid ? THRONG_OK : THRONG_BAD_ARGUMENT;
}

const char *throng_type_hint(throng_type type) {
  switch (type) {
  case THRONG_BOOL: return "true or false";
  case THRONG_I32: return "a whole number from -2147483648 to 2147483647";
  case THRONG_U32: return "a whole number from 0 to 4294967295";
  case THRONG_SYMBOL: return "any text";
  case THRONG_AGENT: return "the number of a living agent, or null";
  case THRONG_VEC2: return "two numbers, such as 1,2.5";
  case THRONG_VEC3: return "three numbers, such as 1,2.5,0";
  default: return "a number in its range, such as 2.5";
  }
}

#include "machines.h"

#include <string.h>

const char *json(const char *text) {
  static char buffer[4096];
  cr_assert_lt(strlen(text), sizeof buffer);
  memcpy(buffer, text, strlen(text) + 1);
  for (char *quote = buffer; (quote = strchr(quote, '\''));) *quote = '"';
  return buffer;
}

#include "pattern.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void append(throng_bytes *text, const char *part, size_t size) {
  if (throng_bytes_append(text, part, size)) abort();
}

static void write_part(throng_bytes *text, const char *part, int index, int count) {
  while (part && *part) {
    size_t plain = strcspn(part, "~$^");
    append(text, part, plain);
    part += plain;
    if (!*part) return;
    long long number = *part == '~' ? index : (*part == '$' ? index + 1 : index * 7919LL + 13);
    char digits[24];
    append(text, digits, (size_t)snprintf(digits, sizeof digits, "%lld", number % count));
    part++;
  }
}

throng_bytes expand(Pattern pattern, int count) {
  throng_bytes text = {0};
  int group = pattern.group ? pattern.group : count;
  write_part(&text, pattern.head, 0, count);
  for (int first = 0; first < count; first += group) {
    int end = first + group < count ? first + group : count;
    for (int i = first; i < end; i++) write_part(&text, pattern.item, i, count);
    write_part(&text, pattern.middle, first, count);
    for (int i = end; i-- > first;) write_part(&text, pattern.close, i, count);
  }
  write_part(&text, pattern.tail, 0, count);
  for (char *at = text.data; *pattern.head == '{' && *at; at++)
    if (*at == '\'') *at = '"';
  return text;
}

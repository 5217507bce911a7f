/* Chart files of any size, from a pattern. */
#ifndef LIMITS_PATTERN_H
#define LIMITS_PATTERN_H

#include <throng/base.h>

#define SCXML "<scxml xmlns:t='urn:throng'>"

/* The items come in groups, and are closed at the end of theirs, so they nest if they have a
   `close`. In any part, ~ is the number of the item, $ that of the next, and ^ that of a distant
   one. */
typedef struct {
  const char *head, *item, *tail;
  const char *close;
  const char *middle; /* between a group and its closing */
  int group;          /* 0 for one group of all */
} Pattern;

/* In JSON, ' stands for ". The caller releases the text. */
throng_bytes expand(Pattern pattern, int count);

#endif

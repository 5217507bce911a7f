/* A chart's text inside one of Graphviz's HTML labels: escaped, wrapped and cut short. */
#ifndef THRONG_FORMATS_DOT_LABEL_H
#define THRONG_FORMATS_DOT_LABEL_H

#include "formats/text.h"

/* One paragraph. Start from {text, room}. */
typedef struct {
  Text *text;
  size_t room;   /* for this many more characters; then an ellipsis ends it */
  size_t column; /* of the current line */
  bool spaced;   /* a space is owed */
} Label;

/* Any bytes will do. Each run of white space becomes one space or a line break. */
void tg_label(Label *label, const char *words);
void tg_label_slice(Label *label, const char *words, const char *end);

/* The same, but with no quotes if they hold all of it. */
void tg_label_unquoted(Label *label, const char *words);

/* Graphviz refuses an element with no text, so this gives an empty paragraph some. */
void tg_end_label(Label *label);

#endif

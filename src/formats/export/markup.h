/* Writing indented XML, with values that read back exactly. */
#ifndef THRONG_FORMATS_EXPORT_MARKUP_H
#define THRONG_FORMATS_EXPORT_MARKUP_H

#include "formats/text.h"

typedef struct {
  Text *text;
  int depth;
  bool in_tag;        /* the latest element can still take attributes */
  bool spaces_matter; /* at an end of one of their values */
  const char *element;
} Markup;

void tg_open_element(Markup *markup, const char *name);
void tg_close_element(Markup *markup, const char *name);

/* Whether a builder takes the text as absent. */
bool tg_is_absent(const char *text);

/* An absent value is left out. */
void tg_attribute(Markup *markup, const char *name, const char *value);
void tg_exact_attribute(Markup *markup, const char *name, const char *value);

/* Left out unless it is set. */
void tg_flag_attribute(Markup *markup, const char *name, bool set);

#endif

/* A chart's names as C identifiers, strings and comments. */
#ifndef THRONG_FORMATS_EXPORT_C_NAMES_H
#define THRONG_FORMATS_EXPORT_C_NAMES_H

#include "scratch.h"

typedef struct {
  const char *owner; /* the event, of a field whose identifier starts with it; or null */
  const char *name;
  char *identifier;
} CName;

/* Letters and digits, with single underscores between them. Null if the text has failed. */
char *tg_c_stem(Scratch *scratch, const char *name);

/* Gives each name an identifier that no other of the list has. A member's is valid by itself; the
   rest need a prefix. False if the text has failed. */
bool tg_choose_identifiers(Scratch *scratch, CName *names, size_t count, bool are_members);

void tg_write_c_string(Text *text, const char *name);

/* Quoted, for the inside of a block comment. */
void tg_write_c_remark(Text *text, const char *name);

#endif

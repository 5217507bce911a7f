/* A chart built in C may hold any bytes, so writers look at its text a character at a time. */
#ifndef THRONG_FORMATS_UTF8_H
#define THRONG_FORMATS_UTF8_H

#include <throng/base.h>

typedef struct {
  uint32_t code; /* or the byte, if it is not valid */
  uint32_t size;
  bool valid;
} Character;

Character tg_first_character(const char *text);

#endif

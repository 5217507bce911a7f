#include "label.h"

#include "formats/utf8.h"

#include <string.h>

#define SPACES " \t\r\n"

/* Lines break between words after the first width, and anywhere after the second. */
enum { SOFT_WIDTH = 42, HARD_WIDTH = 56 };
enum { CONTROL_PICTURES = 0x2400, REPLACEMENT = 0xFFFD };

/* What XML cannot hold, or nobody can see, gets a visible stand-in. */
static uint32_t shown_for(Character character) {
  uint32_t code = character.code;
  if (code < ' ') return CONTROL_PICTURES + code;
  bool is_control = code >= 0x7F && code < 0xA0, is_reserved = (code & 0xFFFE) == 0xFFFE;
  return !character.valid || is_control || is_reserved ? REPLACEMENT : code;
}

static const char *write_character(Text *text, const char *start) {
  Character character = tg_first_character(start);
  uint32_t code = shown_for(character);
  if (code == '\\') /* or else \N would be the node's name, even here */
    tg_write(text, "\\\\");
  else if (code != character.code || (code < 0x80 && strchr("<>&\"]", *start)))
    tg_write_format(text, "&#%u;", (unsigned)code);
  else
    tg_write_slice(text, start, character.size);
  return start + character.size;
}

static void break_line(Label *label) {
  tg_write(label->text, "<br/>");
  label->column = 0;
}

static void write_word(Label *label, const char *word, const char *end) {
  size_t length = 0;
  for (const char *at = word; at < end; at += tg_first_character(at).size) length++;
  if (label->spaced && label->column && label->column + length >= SOFT_WIDTH) break_line(label);
  if (label->spaced && label->column) tg_write(label->text, " "), label->column++;
  label->spaced = false;
  while (word < end && label->room) {
    if (label->column >= HARD_WIDTH) break_line(label);
    word = write_character(label->text, word);
    label->column++;
    if (--label->room == 0) tg_write(label->text, "&#8230;");
  }
}

void tg_label_slice(Label *label, const char *words, const char *end) {
  while (words < end && label->room) {
    size_t length = strcspn(words, SPACES);
    if (length > (size_t)(end - words)) length = (size_t)(end - words);
    if (length)
      write_word(label, words, words + length);
    else
      label->spaced = true;
    words += length ? length : 1;
  }
}

void tg_label(Label *label, const char *words) {
  tg_label_slice(label, words, words + strlen(words));
}

void tg_label_unquoted(Label *label, const char *words) {
  const char *close = *words == '\'' ? words + 1 + strcspn(words + 1, "'\\") : "";
  if (strcmp(close, "'") == 0)
    tg_label_slice(label, words + 1, close);
  else
    tg_label(label, words);
}

void tg_end_label(Label *label) {
  if (!label->column) tg_write(label->text, "&#160;");
}

#include "markup.h"

#include "formats/utf8.h"
#include "formats/xml.h"

#include <string.h>

static void end_tag(Markup *markup, const char *ending) {
  if (markup->spaces_matter) tg_write(markup->text, " xml:space=\"preserve\"");
  tg_write(markup->text, ending);
  markup->in_tag = markup->spaces_matter = false;
}

static void indent(const Markup *markup) {
  for (int i = 0; i < markup->depth; i++) tg_write(markup->text, "  ");
}

void tg_open_element(Markup *markup, const char *name) {
  if (markup->in_tag) end_tag(markup, ">\n");
  indent(markup);
  tg_write_format(markup->text, "<%s", name);
  markup->element = name;
  markup->in_tag = true;
  if (++markup->depth > MAX_XML_DEPTH)
    tg_fail_text(markup->text, THRONG_LIMIT, THRONG_PROBLEM_LIMIT,
                 "states and conditions nest deeper than the %d elements that a file may have",
                 MAX_XML_DEPTH);
}

void tg_close_element(Markup *markup, const char *name) {
  markup->depth--;
  if (markup->in_tag) {
    end_tag(markup, "/>\n");
    return;
  }
  indent(markup);
  tg_write_format(markup->text, "</%s>\n", name);
}

/* A parser turns a plain tab or line break in a value into a space. */
static const char *reference_for(uint32_t code) {
  switch (code) {
  case '&': return "&amp;";
  case '<': return "&lt;";
  case '"': return "&quot;";
  case '\t': return "&#9;";
  case '\n': return "&#10;";
  case '\r': return "&#13;";
  default: return NULL;
  }
}

static bool fits_xml(Character character) {
  return character.valid && character.code >= ' ' && character.code != 0xFFFE &&
         character.code != 0xFFFF;
}

static void refuse(const Markup *markup, const char *name, const char *value, const char *at) {
  enum { MOST_SHOWN = 200 };
  Character character = tg_first_character(at);
  int shown = at - value < MOST_SHOWN ? (int)(at - value) : MOST_SHOWN;
  tg_fail_text(markup->text, THRONG_BAD_CHART, THRONG_PROBLEM_SYNTAX,
               "XML cannot hold the %s%0*X in the %s of <%s>, after '%.*s'",
               character.valid ? "character U+" : "non-UTF-8 byte 0x", character.valid ? 4 : 2,
               (unsigned)character.code, name, markup->element, shown, at - shown);
}

void tg_exact_attribute(Markup *markup, const char *name, const char *value) {
  tg_write_format(markup->text, " %s=\"", name);
  for (const char *at = value; *at;) {
    Character character = tg_first_character(at);
    const char *reference = reference_for(character.code);
    if (reference)
      tg_write(markup->text, reference);
    else if (fits_xml(character))
      tg_write_slice(markup->text, at, character.size);
    else
      refuse(markup, name, value, at);
    markup->spaces_matter |= (at == value || !at[1]) && strchr(XML_SPACES, *at);
    at += character.size;
  }
  tg_write(markup->text, "\"");
}

bool tg_is_absent(const char *text) { return !text || !text[strspn(text, XML_SPACES "\v\f")]; }

void tg_attribute(Markup *markup, const char *name, const char *value) {
  if (!tg_is_absent(value)) tg_exact_attribute(markup, name, value);
}

void tg_flag_attribute(Markup *markup, const char *name, bool set) {
  if (set) tg_exact_attribute(markup, name, "true");
}

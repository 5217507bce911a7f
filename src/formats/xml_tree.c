/* Building the tree of elements from what expat reports, and looking things up in it. */
#include "report.h"
#include "xml_reader.h"

#include <stdio.h>
#include <string.h>

#define XML_NAMESPACE "http://www.w3.org/XML/1998/namespace"

static void *allocate(XmlReader *reader, size_t size) {
  void *memory = reader->stopped ? NULL : throng_builder_allocate(reader->builder, size);
  if (!memory) stop(reader);
  return memory;
}

static void trim_end(char *text, size_t length) {
  while (length > 0 && strchr(XML_SPACES, text[length - 1])) text[--length] = '\0';
}

static const char *copy_value(XmlReader *reader, const char *text, bool trimmed) {
  if (trimmed) text += strspn(text, XML_SPACES);
  size_t length = strlen(text);
  char *copy = allocate(reader, length + 1);
  if (copy) memcpy(copy, text, length + 1);
  if (copy && trimmed) trim_end(copy, length);
  return copy;
}

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_foreign(const char *expanded) {
  return strpbrk(expanded, SEPARATOR) && !starts_with(expanded, SCXML_NAMESPACE SEPARATOR) &&
         !starts_with(expanded, THRONG_NAMESPACE SEPARATOR);
}

static bool is_of_editor(const char *expanded) {
  static const char *const editors[] = {"http://www.qt.io/2015/02/scxml-ext" SEPARATOR,
                                        "http://theqtcompany.com/scxml/2015/06/" SEPARATOR,
                                        "http://phrogz.net/visual-scxml" SEPARATOR,
                                        "https://hsm-ide.dev/scxml" SEPARATOR};
  for (size_t i = 0; i < sizeof editors / sizeof *editors; i++)
    if (starts_with(expanded, editors[i])) return true;
  return false;
}

static const char *after_separator(const char *text, const char *otherwise) {
  const char *separator = strpbrk(text, SEPARATOR);
  return separator ? separator + 1 : otherwise;
}

static const char *plain_name(XmlReader *reader, const char *expanded) {
  const char *local = after_separator(expanded, expanded);
  const char *prefix = is_foreign(expanded) ? after_separator(local, "") : "";
  if (starts_with(expanded, THRONG_NAMESPACE SEPARATOR)) prefix = "t";

  size_t length = strcspn(local, SEPARATOR);
  size_t size = strlen(prefix) + length + sizeof ":";
  char *name = allocate(reader, size);
  if (name) (void)snprintf(name, size, "%s%s%.*s", prefix, *prefix ? ":" : "", (int)length, local);
  return name;
}

/* Editors write SCXML's optional attributes even when blank, so a blank one counts as absent. */
static bool is_blank(const char *expanded, const char *value) {
  return !strpbrk(expanded, SEPARATOR) && !value[strspn(value, XML_SPACES)];
}

static bool preserves_spaces(const char *expanded, const char *value) {
  return starts_with(expanded, XML_NAMESPACE SEPARATOR "space" SEPARATOR) &&
         strcmp(value, "preserve") == 0;
}

static XmlAttribute *copy_attributes(XmlReader *reader, const char **pairs) {
  size_t count = 0;
  bool trimmed = true;
  for (; pairs[2 * count]; count++)
    if (preserves_spaces(pairs[2 * count], pairs[2 * count + 1])) trimmed = false;
  XmlAttribute *attributes = allocate(reader, (count + 1) * sizeof *attributes);
  for (XmlAttribute *next = attributes; next && pairs[0]; pairs += 2) {
    if (is_foreign(pairs[0]) || (trimmed && is_blank(pairs[0], pairs[1]))) continue;
    next->name = plain_name(reader, pairs[0]);
    next->value = copy_value(reader, pairs[1], trimmed);
    next++;
  }
  return attributes;
}

static void on_start(void *context, const char *name, const char **attributes) {
  XmlReader *reader = context;
  if (++reader->depth > MAX_XML_DEPTH) {
    tg_report_error(reader->builder, THRONG_PROBLEM_LIMIT, here(reader),
                    "elements are nested more than %d deep", MAX_XML_DEPTH);
    stop(reader);
  }
  XmlElement *element = allocate(reader, sizeof *element);
  if (!element) return;
  element->where = here(reader);
  element->name = plain_name(reader, name);
  element->foreign = is_foreign(name);
  element->of_editor = is_of_editor(name);
  element->attributes = copy_attributes(reader, attributes);

  XmlElement *parent = element->parent = reader->open;
  *(parent->last_child ? &parent->last_child->next : &parent->first_child) = element;
  parent->child_count++;
  reader->open = parent->last_child = element;
}

static void on_end(void *context, const char *name) {
  (void)name;
  XmlReader *reader = context;
  if (reader->stopped) return;
  trim_end(reader->open->text, reader->open->text_length);
  reader->open = reader->open->parent;
  reader->depth--;
}

static void on_text(void *context, const char *text, int count) {
  XmlReader *reader = context;
  XmlElement *element = reader->open;
  size_t length = (size_t)count;
  for (; !element->text && length > 0 && strchr(XML_SPACES, *text); length--) text++;
  if (length == 0) return;

  size_t total = element->text_length + length;
  if (!element->text || total >= element->text_capacity) {
    char *larger = allocate(reader, 2 * total);
    if (!larger) return;
    if (element->text) memcpy(larger, element->text, element->text_length);
    element->text = larger;
    element->text_capacity = 2 * total;
  }
  memcpy(element->text + element->text_length, text, length);
  element->text_length = total;
}

void tg_set_tree_handlers(XmlReader *reader) {
  XML_SetReturnNSTriplet(reader->parser, XML_TRUE);
  XML_SetElementHandler(reader->parser, on_start, on_end);
  XML_SetCharacterDataHandler(reader->parser, on_text);
}

const char *tg_xml_local_name(const XmlElement *element) {
  const char *colon = strchr(element->name, ':');
  return colon ? colon + 1 : element->name;
}

const char *tg_xml_value(const XmlElement *element, const char *attribute) {
  for (const XmlAttribute *at = element->attributes; at->name; at++)
    if (strcmp(at->name, attribute) == 0) return at->value;
  return NULL;
}

const XmlElement *tg_xml_child(const XmlElement *parent, int tag) {
  const XmlElement *child = parent ? parent->first_child : NULL;
  while (child && child->tag != tag) child = child->next;
  return child;
}

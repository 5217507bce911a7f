#include "xml.h"

#include "encoding.h"
#include "report.h"
#include "xml_limits.h"

#include <errno.h>
#include <expat.h>
#include <stdio.h>
#include <string.h>

/* Expat reports a name as "URI|local|prefix", with a separator that XML cannot contain. */
#define SEPARATOR "\1"
#define XML_NAMESPACE "http://www.w3.org/XML/1998/namespace"

typedef struct {
  throng_builder *builder;
  ChartFile file;
  XML_Parser parser;
  XmlElement document; /* the parent of the root */
  XmlElement *open;
  int depth;
  bool stopped;             /* by an error that is already recorded */
  char legacy_encoding[64]; /* the declared one, if expat lacks it */
} XmlReader;

static throng_location here(const XmlReader *reader) {
  return (throng_location){reader->file.name, (uint32_t)XML_GetCurrentLineNumber(reader->parser),
                           (uint32_t)XML_GetCurrentColumnNumber(reader->parser) + 1};
}

static void stop(XmlReader *reader) {
  reader->stopped = true;
  XML_StopParser(reader->parser, XML_FALSE);
}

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

/* A slip in the URI would make every addition foreign, and so ignored without a word. */
static void on_namespace(void *context, const char *prefix, const char *uri) {
  (void)prefix;
  XmlReader *reader = context;
  if (!uri || strcmp(uri, THRONG_NAMESPACE) == 0) return;
  if (strlen(uri) > MAX_NAMESPACE) {
    tg_report_error(reader->builder, THRONG_PROBLEM_LIMIT, here(reader),
                    "a namespace is longer than %d bytes", MAX_NAMESPACE);
    stop(reader);
  }
  throng_suggestion suggestion = {.name = uri};
  throng_suggest(&suggestion, THRONG_NAMESPACE);
  if (!suggestion.best) return;
  tg_report_error(reader->builder, THRONG_PROBLEM_UNKNOWN, here(reader),
                  "unknown namespace '%s'; did you mean '%s'?", uri, suggestion.best);
}

/* Expat's own hook cannot describe every multi-byte encoding, so the file is converted whole. */
static int on_unknown_encoding(void *context, const char *name, XML_Encoding *info) {
  (void)info;
  XmlReader *reader = context;
  (void)snprintf(reader->legacy_encoding, sizeof reader->legacy_encoding, "%s", name);
  return XML_STATUS_ERROR;
}

static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int length, const char *base, const char *system_id, const char *public_id,
                      const char *notation) {
  (void)is_parameter, (void)value, (void)length, (void)base, (void)public_id, (void)notation;
  XmlReader *reader = context;
  if (!system_id) return;
  tg_report_error(reader->builder, THRONG_PROBLEM_UNSUPPORTED, here(reader),
                  "external entity '%s' is not supported; put its text in the chart", name);
  stop(reader);
}

/* A short file could give each of its elements any number of attributes. */
static void on_attribute_list(void *context, const char *element, const char *name,
                              const char *type, const char *value, int is_required) {
  (void)type, (void)value, (void)is_required;
  XmlReader *reader = context;
  tg_report_error(reader->builder, THRONG_PROBLEM_UNSUPPORTED, here(reader),
                  "<!ATTLIST> is not supported; write '%s' on each <%s>", name, element);
  stop(reader);
}

/* With an external DTD, expat would skip the entities that it cannot resolve. */
static int on_external_dtd(void *context) {
  XmlReader *reader = context;
  tg_report_error(reader->builder, THRONG_PROBLEM_UNSUPPORTED, here(reader),
                  "an external DTD is not supported; remove the <!DOCTYPE>");
  reader->stopped = true;
  return XML_STATUS_ERROR;
}

static Advice advice_for(const XmlReader *reader, enum XML_Error code) {
  Advice advice = {""};
  if (reader->depth > 0 && (code == XML_ERROR_TAG_MISMATCH || code == XML_ERROR_NO_ELEMENTS)) {
    (void)snprintf(advice.text, sizeof advice.text, "; <%s> from line %u is still open",
                   reader->open->name, (unsigned)reader->open->where.line);
    return advice;
  }
  if (code == XML_ERROR_NO_ELEMENTS || XML_GetCurrentByteIndex(reader->parser) == 0)
    return (Advice){"; the file is empty, or is not SCXML"};
  switch (code) {
  case XML_ERROR_INVALID_TOKEN:
    return (Advice){"; write < as &lt; and & as &amp;, put values in straight quotes, and "
                    "declare any encoding other than UTF-8"};
  case XML_ERROR_UNBOUND_PREFIX:
    return (Advice){"; declare it on <scxml>, as in xmlns:t=\"" THRONG_NAMESPACE "\""};
  case XML_ERROR_SYNTAX: return (Advice){"; text before <scxml> must be in a <!-- comment -->"};
  case XML_ERROR_MISPLACED_XML_PI: return (Advice){"; nothing may come before <?xml"};
  default: return advice;
  }
}

static void report_malformed(const XmlReader *reader) {
  if (tg_report_shortage(reader->builder, reader->file.name)) return;
  enum XML_Error code = XML_GetErrorCode(reader->parser);
  tg_report_error(
      reader->builder, code == XML_ERROR_NO_MEMORY ? THRONG_PROBLEM_MEMORY : THRONG_PROBLEM_SYNTAX,
      here(reader), "invalid XML: %s%s", XML_ErrorString(code), advice_for(reader, code).text);
}

static void set_handlers(XmlReader *reader) {
  XML_SetUserData(reader->parser, reader);
  XML_SetReturnNSTriplet(reader->parser, XML_TRUE);
  XML_SetElementHandler(reader->parser, on_start, on_end);
  XML_SetCharacterDataHandler(reader->parser, on_text);
  XML_SetStartNamespaceDeclHandler(reader->parser, on_namespace);
  XML_SetUnknownEncodingHandler(reader->parser, on_unknown_encoding, reader);
  XML_SetEntityDeclHandler(reader->parser, on_entity);
  XML_SetAttlistDeclHandler(reader->parser, on_attribute_list);
  XML_SetNotStandaloneHandler(reader->parser, on_external_dtd);
}

/* A null `encoding` leaves it to the file. */
static XmlElement *parse_as(throng_builder *builder, ChartFile file, const char *encoding) {
  XmlReader reader = {.builder = builder, .file = file};
  reader.open = &reader.document;
  reader.parser = tg_create_xml_parser(encoding, SEPARATOR);
  if (!reader.parser) {
    throng_add_error(builder, THRONG_PROBLEM_MEMORY, (throng_location){.file = file.name},
                     throng_status_text(THRONG_NO_MEMORY));
    return NULL;
  }
  set_handlers(&reader);
  errno = 0;
  bool parsed = XML_Parse(reader.parser, file.bytes, (int)file.size, XML_TRUE) == XML_STATUS_OK;
  bool legacy = reader.legacy_encoding[0] != '\0';
  bool mislabelled = !encoding && XML_GetErrorCode(reader.parser) == XML_ERROR_INCORRECT_ENCODING;
  if (!parsed && !reader.stopped)
    reader.stopped = tg_report_xml_limit(builder, reader.parser, here(&reader));
  if (!parsed && !reader.stopped && !legacy && !mislabelled) report_malformed(&reader);
  XML_ParserFree(reader.parser);

  /* Told that it is UTF-8, expat ignores the declaration, but still knows UTF-16 by its start. */
  if (mislabelled) return parse_as(builder, file, "UTF-8");
  if (legacy && tg_convert_to_utf8(builder, reader.legacy_encoding, &file))
    return parse_as(builder, file, "UTF-8");
  XmlElement *root = parsed && !reader.stopped ? reader.document.first_child : NULL;
  if (root) root->parent = NULL;
  return root;
}

XmlElement *tg_xml_parse(throng_builder *builder, ChartFile file) {
  return tg_check_file_size(builder, &file) ? parse_as(builder, file, NULL) : NULL;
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

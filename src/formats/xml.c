/* Running expat: the file's encoding, what is refused, and advice on malformed XML. */
#include "encoding.h"
#include "report.h"
#include "xml_limits.h"
#include "xml_reader.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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
  tg_set_tree_handlers(reader);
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

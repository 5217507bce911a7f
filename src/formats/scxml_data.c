#include "scxml_data.h"

#include "report.h"
#include "scxml_check.h"

#include <string.h>

enum { MAX_TYPES = 16 };

static throng_type read_type(throng_builder *builder, const XmlElement *element,
                             const char *attribute) {
  const char *names[MAX_TYPES + 1] = {0};
  for (int i = 0; i < MAX_TYPES; i++) names[i] = throng_type_name((throng_type)(THRONG_BOOL + i));
  int index = tg_scxml_choice(builder, element, attribute, names);
  return index < 0 ? THRONG_INFERRED : (throng_type)(THRONG_BOOL + index);
}

/* True and false parse as numbers. Arrays and objects count, so that the builder refuses them. */
static bool is_literal(const char *text) {
  double number = 0;
  return strchr("'\"[{", *text) || strcmp(text, "null") == 0 ||
         throng_parse_value(text, THRONG_F64, &number) == THRONG_OK;
}

/* In quotes, with one space for each run of white space. */
static const char *as_string(throng_builder *builder, const char *text) {
  char *string = throng_builder_allocate(builder, 2 * strlen(text) + sizeof "''");
  if (!string) return NULL;
  char *end = string;
  *end++ = '\'';
  while (*text) {
    size_t spaces = strspn(text, XML_SPACES);
    if (*text == '\'' || *text == '\\') *end++ = '\\';
    *end++ = (char)(spaces ? ' ' : *text);
    text += spaces ? spaces : 1;
  }
  *end = '\'';
  return string;
}

static const char *read_value(throng_builder *builder, const XmlElement *data) {
  if (!data->text) return tg_xml_value(data, "expr");
  return is_literal(data->text) ? data->text : as_string(builder, data->text);
}

void tg_scxml_add_column(throng_builder *builder, const XmlElement *data, throng_state state) {
  throng_column_desc desc = {
      .name = tg_xml_value(data, "id"), .initial = read_value(builder, data), .where = data->where};
  desc.type = read_type(builder, data, "t:type");
  desc.shared = tg_scxml_flag(builder, data, "t:shared");
  bool local = tg_scxml_flag(builder, data, "t:local");
  if (local && !state)
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, data->where,
                    "local data needs a state; move '%s' to the <datamodel> of one", desc.name);
  desc.local_to = local ? state : 0;
  throng_add_column(builder, &desc);
}

void tg_scxml_add_event(throng_builder *builder, const XmlElement *event) {
  throng_field_desc *fields =
      throng_builder_allocate(builder, (event->child_count + 1) * sizeof *fields);
  if (!fields) return;
  bool local = tg_scxml_flag(builder, event, "local");
  size_t count = 0;
  for (const XmlElement *field = event->first_child; field; field = field->next)
    if (field->tag == TAG_FIELD)
      fields[count++] = (throng_field_desc){tg_xml_value(field, "name"),
                                            read_type(builder, field, "type"), field->where};
  throng_add_event(builder, &(throng_event_desc){.name = tg_xml_value(event, "name"),
                                                 .fields = {fields, count},
                                                 .local = local,
                                                 .where = event->where});
}

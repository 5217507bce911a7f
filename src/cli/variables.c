#include "variables.h"

#include <string.h>

AnyValue read_column(const Session *session, throng_column id, uint32_t slot) {
  const throng_column_info *column = throng_column_about(session->chart, id);
  AnyValue value = {0};
  throng_get(session->population, throng_agent_at(session->population, slot), id, &value,
             throng_type_size(column->type));
  return value;
}

bool has_column(const Session *session, throng_column id, uint32_t slot) {
  throng_state owner = throng_column_about(session->chart, id)->local_to;
  throng_agent agent = throng_agent_at(session->population, slot);
  return agent && (!owner || throng_is_in(session->population, agent, owner));
}

void write_column(Session *session, throng_column id, SlotRange range, const AnyValue *value) {
  const throng_column_info *column = throng_column_about(session->chart, id);
  for (uint32_t i = 0; i < components_of(column->type); i++)
    write_column(session, id + 1 + i, range, &(AnyValue){.f32 = value->vector[i]});
  if (components_of(column->type)) return;

  char *values = throng_column_write(session->population, id, column->type);
  size_t size = throng_type_size(column->type);
  if (column->shared) {
    memcpy(values, value, size);
    return;
  }
  for (uint32_t slot = range.first; slot < range.end; slot++)
    if (has_column(session, id, slot)) memcpy(values + slot * size, value, size);
}

static Field single_field(const throng_event_info *event, uint32_t index) {
  const throng_field_info *field = &event->fields[index];
  return (Field){field->name, strlen(field->name), field->type, field->offset, index + 1};
}

/* An event lists a vector only as its components: NAME.x, NAME.y and perhaps NAME.z. */
Field whole_field(const throng_event_info *event, uint32_t index) {
  static const char *const suffixes[] = {".x", ".y", ".z"};
  Field field = single_field(event, index);
  size_t stem = field.name_length > 2 ? field.name_length - 2 : 0;
  uint32_t width = 0;
  for (; width < 3 && index + width < event->field_count; width++) {
    const throng_field_info *part = &event->fields[index + width];
    if (part->type != THRONG_F32 || strncmp(part->name, field.name, stem) != 0 ||
        strcmp(part->name + stem, suffixes[width]) != 0)
      break;
  }
  if (width < 2) return field;
  return (Field){field.name, stem, width == 2 ? THRONG_VEC2 : THRONG_VEC3, field.offset,
                 index + width};
}

static bool is_called(Field field, const char *name) {
  return strlen(name) == field.name_length && strncmp(name, field.name, field.name_length) == 0;
}

bool find_field(const throng_event_info *event, const char *name, Field *field) {
  for (uint32_t i = 0; i < event->field_count; i++) {
    *field = single_field(event, i);
    if (!is_called(*field, name)) *field = whole_field(event, i);
    if (is_called(*field, name)) return true;
  }
  return false;
}

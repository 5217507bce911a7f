/* throng_write_header: a chart's ids and payloads, for the compiler to check. */
#include "c_names.h"

#include <string.h>
#include <throng/chart.h>
#include <throng/formats.h>

typedef struct {
  const throng_chart *chart;
  const throng_chart_info *about;
  Text *text;
  Scratch scratch;
  const char *upper, *lower; /* the prefix */
} Header;

/* Writes `form` with the prefix for each @, in capitals, and for each $. */
static void write_form(const Header *h, const char *form) {
  while (*form) {
    size_t plain = strcspn(form, "@$");
    tg_write_slice(h->text, form, plain);
    form += plain;
    if (*form) tg_write(h->text, *form++ == '@' ? h->upper : h->lower);
  }
}

static void write_name(const Header *h, const char *form, const CName *name) {
  write_form(h, form);
  tg_write(h->text, name->identifier);
}

/* Ends a line with the type, if any, and with the name if its identifier is spelt otherwise. */
static void end_line(const Header *h, const CName *name, throng_type type) {
  bool differs = !name->owner && strcmp(name->name, name->identifier) != 0;
  if (differs || type) {
    tg_write(h->text, " /* ");
    if (differs) tg_write_c_remark(h->text, name->name);
    if (type) tg_write_format(h->text, "%s%s", differs ? ": " : "", throng_type_name(type));
    tg_write(h->text, " */");
  }
  tg_write(h->text, "\n");
}

typedef struct {
  CName *names;
  uint32_t *ids;
  throng_type *types;
  size_t count;
} Constants;

static bool reserve(Header *h, Constants *list, size_t most) {
  *list = (Constants){tg_scratch_allocate(&h->scratch, most, sizeof *list->names),
                      tg_scratch_allocate(&h->scratch, most, sizeof *list->ids),
                      tg_scratch_allocate(&h->scratch, most, sizeof *list->types)};
  return list->names && list->ids && list->types;
}

static void add(Constants *list, CName name, uint32_t id, throng_type type) {
  list->names[list->count] = name;
  list->ids[list->count] = id;
  list->types[list->count++] = type;
}

static void write_enum(Header *h, const char *form, Constants list) {
  if (!list.count || !tg_choose_identifiers(&h->scratch, list.names, list.count, false)) return;
  tg_write(h->text, "\nenum {\n");
  for (size_t i = 0; i < list.count; i++) {
    write_name(h, form, &list.names[i]);
    tg_write_format(h->text, " = %u,", (unsigned)list.ids[i]);
    end_line(h, &list.names[i], list.types[i]);
  }
  tg_write(h->text, "};\n");
}

static void write_states(Header *h) {
  Constants list;
  if (!reserve(h, &list, h->about->states)) return;
  for (throng_state id = 1; id <= h->about->states; id++)
    add(&list, (CName){.name = throng_state_about(h->chart, id)->name}, id, THRONG_INFERRED);
  write_enum(h, "  @_STATE_", list);
}

static void write_columns(Header *h) {
  Constants list;
  if (!reserve(h, &list, h->about->columns)) return;
  for (throng_column id = 1; id <= h->about->columns; id++) {
    const throng_column_info *column = throng_column_about(h->chart, id);
    add(&list, (CName){.name = column->name}, id, column->type);
  }
  write_enum(h, "  @_COLUMN_", list);
}

static void write_fields(Header *h) {
  size_t count = 0;
  for (throng_event id = 1; id <= h->about->events; id++)
    count += throng_event_about(h->chart, id)->field_count;
  Constants list;
  if (!reserve(h, &list, count)) return;
  for (throng_event id = 1; id <= h->about->events; id++) {
    const throng_event_info *event = throng_event_about(h->chart, id);
    for (uint32_t i = 0; i < event->field_count; i++)
      add(&list, (CName){event->name, event->fields[i].name}, event->fields[i].id,
          event->fields[i].type);
  }
  write_enum(h, "  @_FIELD_", list);
}

static void write_layout_checks(const Header *h, const throng_event_info *event, const CName *name,
                                const CName *members) {
  write_name(h, "static_assert(sizeof($_payload_", name);
  tg_write_format(h->text, ") == %u, \"size\");\n", (unsigned)event->payload_size);
  for (uint32_t i = 0; i < event->field_count; i++) {
    write_name(h, "static_assert(offsetof($_payload_", name);
    write_name(h, ", ", &members[i]);
    tg_write_format(h->text, ") == %u, \"offset\");\n", (unsigned)event->fields[i].offset);
  }
}

static void write_payload(Header *h, const throng_event_info *event, const CName *name) {
  static const char *const c_types[] = {
      [THRONG_BOOL] = "bool",         [THRONG_I32] = "int32_t", [THRONG_U32] = "uint32_t",
      [THRONG_F32] = "float",         [THRONG_F64] = "double",  [THRONG_SYMBOL] = "throng_symbol",
      [THRONG_AGENT] = "throng_agent"};
  if (!event->field_count) return;
  CName *members = tg_scratch_allocate(&h->scratch, event->field_count, sizeof *members);
  if (!members) return;
  for (uint32_t i = 0; i < event->field_count; i++) members[i].name = event->fields[i].name;
  if (!tg_choose_identifiers(&h->scratch, members, event->field_count, true)) return;

  tg_write(h->text, "\ntypedef struct {\n");
  for (uint32_t i = 0; i < event->field_count; i++) {
    tg_write_format(h->text, "  %s", c_types[event->fields[i].type]);
    write_name(h, " ", &members[i]);
    tg_write(h->text, ";");
    end_line(h, &members[i], THRONG_INFERRED);
  }
  write_name(h, "} $_payload_", name);
  tg_write(h->text, ";\n");
  write_layout_checks(h, event, name, members);
}

static void write_events(Header *h) {
  Constants list;
  if (!reserve(h, &list, h->about->events)) return;
  for (throng_event id = 1; id <= h->about->events; id++)
    add(&list, (CName){.name = throng_event_about(h->chart, id)->name}, id, THRONG_INFERRED);
  write_enum(h, "  @_EVENT_", list);
  write_fields(h);
  for (throng_event id = 1; id <= h->about->events; id++)
    write_payload(h, throng_event_about(h->chart, id), &list.names[id - 1]);
}

static void write_callees(Header *h, bool guards) {
  CName *names = tg_scratch_allocate(&h->scratch, h->about->callees, sizeof *names);
  size_t count = 0;
  for (uint32_t id = 1; names && id <= h->about->callees; id++) {
    const throng_callee_info *callee = throng_callee_about(h->chart, id);
    if (callee->is_guard == guards) names[count++].name = callee->name;
  }
  if (!count || !tg_choose_identifiers(&h->scratch, names, count, false)) return;
  tg_write(h->text, "\n");
  for (size_t i = 0; i < count; i++) {
    write_name(h, guards ? "#define @_GUARD_" : "#define @_ACTION_", &names[i]);
    tg_write(h->text, " ");
    tg_write_c_string(h->text, names[i].name);
    tg_write(h->text, "\n");
  }
}

static void write_header(Header *h) {
  write_form(h, "/* Generated by `throng header`. Do not edit. */\n"
                "#ifndef @_GENERATED_H\n"
                "#define @_GENERATED_H\n\n"
                "#include <assert.h>\n"
                "#include <throng/chart.h>\n\n"
                "/* False if the chart has other names, ids or types than this header. */\n"
                "static inline bool $_matches(const throng_chart *chart) {\n");
  tg_write_format(
      h->text,
      "  return chart && throng_chart_about(chart)->signature == UINT64_C(0x%016llx);\n}\n",
      (unsigned long long)h->about->signature);
  write_states(h);
  write_columns(h);
  write_events(h);
  write_callees(h, true);
  write_callees(h, false);
  tg_write(h->text, "\n#endif\n");
}

/* `from` and `to` are the first letters of the two cases. */
static const char *in_case(Header *h, const char *word, char from, char to) {
  char *copy = tg_scratch_allocate(&h->scratch, strlen(word) + 1, 1);
  for (size_t i = 0; copy && word[i]; i++)
    copy[i] =
        (char)(word[i] >= from && word[i] <= from + ('z' - 'a') ? word[i] - from + to : word[i]);
  return copy;
}

static bool choose_prefix(Header *h, const char *given) {
  const char *stem = tg_c_stem(&h->scratch, given ? given : h->about->name);
  if (!stem) return false;
  bool starts_with_letter = *stem > '9';
  if (given && !starts_with_letter)
    tg_fail_text(h->text, THRONG_BAD_ARGUMENT, THRONG_PROBLEM_SYNTAX,
                 "the prefix '%.200s' must start with a letter", given);
  if (!starts_with_letter) stem = "chart";
  h->upper = in_case(h, stem, 'a', 'A');
  h->lower = in_case(h, stem, 'A', 'a');
  return h->upper && h->lower;
}

throng_status throng_write_header(const throng_chart *chart, const char *prefix,
                                  throng_bytes *bytes, throng_error *error) {
  Text text = tg_begin_text(chart, bytes, error);
  Header header = {chart, throng_chart_about(chart), &text, {&text}};
  if (!text.status && choose_prefix(&header, prefix)) write_header(&header);
  tg_release_scratch(&header.scratch);
  return tg_end_text(&text);
}

/* From bytes to a chart: parse, read the states and transitions, work out how to say each in
   SCXML's terms, and add them. Every pass goes on after errors, so that one load finds them all. */
#include "../encoding.h"
#include "../json.h"
#include "machine.h"

#include <errno.h>

static json_t *parse(throng_builder *builder, ChartFile file) {
  if (!tg_check_file_size(builder, &file) || !tg_decode_unicode(builder, &file)) return NULL;
  json_error_t error = {0};
  errno = 0;
  json_t *json = json_loadb(file.bytes, file.size, JSON_REJECT_DUPLICATES, &error);
  if (json || tg_report_shortage(builder, file.name)) return json;
  throng_location where = {file.name, error.line > 0 ? (uint32_t)error.line : 1,
                           error.column > 0 ? (uint32_t)error.column : 1};
  if (!*error.text || json_error_code(&error) == json_error_out_of_memory)
    tg_xs_out_of_memory(builder);
  else if (json_error_code(&error) == json_error_invalid_utf8)
    throng_add_error(builder, THRONG_PROBLEM_SYNTAX, where, "this is not UTF-8, as JSON must be");
  else if (tg_is_javascript(file))
    throng_add_error(builder, THRONG_PROBLEM_UNSUPPORTED, where,
                     "this is JavaScript; export the machine as JSON from Stately, or save "
                     "JSON.stringify(machine.config)");
  else
    tg_report_error(builder, THRONG_PROBLEM_SYNTAX, where, "malformed JSON: %s", error.text);
  return NULL;
}

static bool is_machine(Value top) {
  if (!json_is_object(top.json))
    tg_xs_expected(top, "a machine, which is an object");
  else if (json_object_get(top.json, "transitions") && json_object_get(top.json, "order"))
    REFUSE(top, UNSUPPORTED,
           "this is a machine's toJSON(), which loses its context and 'always'; save "
           "JSON.stringify(machine.config) instead");
  else if (!json_object_size(json_object_get(top.json, "states")))
    REFUSE(top, STRUCTURE, "an XState machine needs 'states', an object with at least one state");
  else
    return true;
  return false;
}

/* XState takes these apart from the machine, but people leave empty ones in it. */
static void refuse_implementations(Value top) {
  for (const char *const *key = WORDS("actions", "guards", "actors", "services"); *key; key++) {
    Value table = tg_xs_member(top, *key);
    if (tg_xs_is_object(table) && json_object_size(table.json))
      REFUSE(table, UNSUPPORTED,
             "a machine holds no implementations; remove '%s', and bind the names in the host",
             *key);
  }
}

static void add_machine(Machine *m, Value top) {
  if (!is_machine(top) || !tg_xs_read_states(m, top)) return;
  m->has_v4_keys =
      tg_xs_first_member(top, WORDS("predictableActionArguments", "preserveActionOrder", "tsTypes",
                                    "schema", "strict"))
          .json != NULL;
  refuse_implementations(top);
  tg_xs_name_states(m);
  FOR_EACH_NODE(node, m) tg_xs_note_params(m, node);
  tg_xs_add_context(m, tg_xs_member(top, "context"));
  FOR_EACH_NODE(node, m) {
    tg_xs_read_state_content(m, node);
    tg_xs_read_transitions(m, node);
  }
  tg_xs_name_actors(m);
  tg_xs_plan_starts(m);
  tg_xs_plan_delays(m);
  tg_xs_plan_domains(m);
  tg_xs_find_rivals(m);
  tg_xs_add_states(m);
}

void tg_add_json_chart(throng_builder *builder, ChartFile file) {
  json_t *json = parse(builder, file);
  if (!json) return;
  Machine m = {builder};
  json_t **tables[] = {&m.children,  &m.ids,    &m.names,  &m.added_columns,
                       &m.actor_ids, &m.raised, &m.params, NULL};
  bool has_tables = true;
  for (size_t i = 0; tables[i]; i++) has_tables &= (*tables[i] = json_object()) != NULL;
  if (has_tables)
    add_machine(&m, (Value){json, file.name, true, builder});
  else
    tg_xs_out_of_memory(builder);
  for (size_t i = 0; tables[i]; i++) json_decref(*tables[i]);
  json_decref(json);
}

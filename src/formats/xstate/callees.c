/* The names of the host's guards and actions. A callback gets no params, so a type that is used
   with different ones has a name for each. */
#include "machine.h"

/* As text, which is empty if there are none. XState 4 put them beside the type. */
static const char *params_of(Machine *m, json_t *call) {
  enum { FORM = JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) };
  if (json_object_size(call) < 2) return "";
  json_t *rest = json_copy(call);
  if (json_object_size(rest) < json_object_size(call)) tg_xs_out_of_memory(m->builder);
  json_object_del(rest, "type");
  json_t *params = json_object_size(rest) == 1 ? json_object_get(rest, "params") : NULL;
  size_t size = json_dumpb(params ? params : rest, NULL, 0, FORM);
  char *text = throng_builder_allocate(m->builder, size + 1);
  if (!size || !text || json_dumpb(params ? params : rest, text, size, FORM) != size)
    tg_xs_out_of_memory(m->builder);
  json_decref(rest);
  return !text || same(text, "{}") || same(text, "null") ? "" : text;
}

static const char *type_in(json_t *call) {
  return json_string_value(json_is_object(call) ? json_object_get(call, "type") : call);
}

static void note_call(Machine *m, json_t *call) {
  const char *type = type_in(call);
  if (!type || after_prefix(type, "xstate.")) return;
  const char *params = params_of(m, call);
  json_t *known = json_object_get(m->params, type);
  if (json_is_true(known) || (known && same(json_string_value(known), params))) return;
  if (json_object_set_new(m->params, type, known ? json_true() : json_string(params)) != 0)
    tg_xs_out_of_memory(m->builder);
}

static void note_actions(Machine *m, json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++) note_call(m, json_array_get(list, i));
  note_call(m, list);
}

static void note_guards(Machine *m, json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++) note_guards(m, json_array_get(list, i));
  const char *type = type_in(list);
  if (!type) return;
  const char *own = after_prefix(type, "xstate.");
  Value operands = tg_xs_operands((Value){list, "", false, m->builder}, own ? own : type);
  if (operands.json)
    note_guards(m, operands.json);
  else
    note_call(m, list);
}

static void note_members(Machine *m, json_t *object, const char *const *keys,
                         void (*note)(Machine *m, json_t *json)) {
  for (; *keys; keys++) note(m, json_object_get(object, *keys));
}

static void note_transitions(Machine *m, json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++) note_transitions(m, json_array_get(list, i));
  note_members(m, list, WORDS("guard", "cond"), note_guards);
  note_actions(m, json_object_get(list, "actions"));
}

static void note_handlers(Machine *m, json_t *handlers) {
  if (json_is_array(handlers)) note_transitions(m, handlers);
  for (void *at = json_object_iter(handlers); at; at = json_object_iter_next(handlers, at))
    note_transitions(m, json_object_iter_value(at));
}

static void note_actors(Machine *m, json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++) note_actors(m, json_array_get(list, i));
  note_members(m, list, WORDS("onDone", "onError", "onSnapshot"), note_transitions);
}

void tg_xs_note_params(Machine *m, const Node *node) {
  note_members(m, node->value.json, WORDS("entry", "exit", "onEntry", "onExit"), note_actions);
  note_members(m, node->value.json, WORDS("always", "onDone"), note_transitions);
  note_members(m, node->value.json, WORDS("on", "after"), note_handlers);
  note_members(m, node->value.json, WORDS("invoke"), note_actors);
}

const char *tg_xs_type_of(Value call) {
  Value type = json_is_object(call.json) ? tg_xs_member(call, "type") : call;
  const char *text = json_string_value(type.json);
  if (text && *text && !is_code(type.json)) return text;
  if (is_code(type.json))
    REFUSE(type, UNSUPPORTED, "this is code, which needs a script engine; name it instead");
  else if (json_is_null(type.json))
    REFUSE(type, UNSUPPORTED, "this is null, as JSON.stringify writes a function; name it instead");
  else if (text || !type.json)
    REFUSE(type, STRUCTURE, "this needs a name, as a string or as its 'type'");
  else
    tg_xs_expected(type, "a name");
  return NULL;
}

const char *tg_xs_callee(Machine *m, Value call, const char *type) {
  const char *params =
      json_is_true(json_object_get(m->params, type)) ? params_of(m, call.json) : "";
  return *params ? JOIN(m->builder, type, "(", params, ")") : type;
}

/* The names of the host's guards and actions. A callback gets no params, so a type that is used
   with different ones has a name for each. */
#include "machine.h"

/* As text, which is empty if there are none. XState 4 put them beside the type. */
static const char *params_of(Machine *m, json_t *call) {
  enum { FORM = JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) };
  if (json_object_size(call) < 2) return "";
  json_t *rest = json_copy(call);
  json_object_del(rest, "type");
  json_t *params = json_object_size(rest) == 1 ? json_object_get(rest, "params") : NULL;
  size_t size = json_dumpb(params ? params : rest, NULL, 0, FORM);
  char *text = throng_builder_allocate(m->builder, size + 1);
  if (!size || !text || json_dumpb(params ? params : rest, text, size, FORM) != size)
    tg_xs_out_of_memory(m->builder);
  json_decref(rest);
  return !text || same(text, "{}") || same(text, "null") ? "" : text;
}

static void note_call(Machine *m, json_t *call) {
  const char *type = json_string_value(json_is_object(call) ? json_object_get(call, "type") : call);
  if (!type || after_prefix(type, "xstate.")) return;
  const char *params = params_of(m, call);
  json_t *known = json_object_get(m->params, type);
  if (json_is_true(known) || (known && same(json_string_value(known), params))) return;
  if (json_object_set_new(m->params, type, known ? json_true() : json_string(params)) != 0)
    tg_xs_out_of_memory(m->builder);
}

void tg_xs_note_params(Machine *m, json_t *json, bool is_call) {
  const char *const *callers =
      WORDS("guard", "guards", "cond", "children", "actions", "entry", "exit", "onEntry", "onExit");
  if (is_call) note_call(m, json);
  for (size_t i = 0; i < json_array_size(json); i++)
    tg_xs_note_params(m, json_array_get(json, i), is_call);
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
    tg_xs_note_params(m, json_object_iter_value(at),
                      tg_xs_is_among(json_object_iter_key(at), callers));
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

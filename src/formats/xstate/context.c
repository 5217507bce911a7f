/* The context as columns, and JSON's constants as expressions. */
#include "machine.h"

const char *tg_xs_constant(Value value) {
  if (is_code(value.json))
    REFUSE(value, UNSUPPORTED,
           "this is code, which needs a script engine; use a constant, or a "
           "named action");
  else if (json_is_string(value.json))
    return tg_xs_quote(value.builder, json_string_value(value.json), '\'');
  else if (json_is_number(value.json))
    return JOIN(value.builder,
                throng_format_number(json_number_value(value.json), THRONG_F64).text);
  else if (json_is_boolean(value.json))
    return json_is_true(value.json) ? "true" : "false";
  else if (is_given(value))
    REFUSE(value, UNSUPPORTED, "%s are not supported; use a number, string or boolean for each %s",
           json_is_array(value.json) ? "arrays" : "objects",
           json_is_array(value.json) ? "item" : "member");
  return "null";
}

static throng_type type_of(const json_t *json) {
  if (json_is_number(json)) return THRONG_F64;
  if (json_is_boolean(json)) return THRONG_BOOL;
  return json_is_string(json) && !is_code(json) ? THRONG_SYMBOL : THRONG_INFERRED;
}

void tg_xs_add_context(Machine *m, Value context) {
  m->context = context.json;
  for (const char *const *key = tg_xs_keys(context); *key; key++) {
    Value value = tg_xs_member(context, *key);
    throng_add_column(m->builder, &(throng_column_desc){.name = *key,
                                                        .type = type_of(value.json),
                                                        .initial = tg_xs_constant(value),
                                                        .where = where_is(value)});
  }
}

/* A key that starts as null keeps the first value that it is assigned here, for its type. */
const char *tg_xs_assigned(Machine *m, const char *key, Value value) {
  json_t *initial = json_object_get(m->context, key);
  throng_type has = type_of(initial), gets = type_of(value.json);
  if (!initial) {
    REFUSE(value, UNKNOWN, "the context has no key '%.200s'; give it an initial value there", key);
    return NULL;
  }
  if (has && gets && has != gets) {
    REFUSE(value, TYPE, "'%.200s' is a column of the type %s, but this is of the type %s", key,
           throng_type_name(has), throng_type_name(gets));
    return NULL;
  }
  if (!has && gets && json_object_set(m->context, key, value.json) != 0)
    tg_xs_out_of_memory(m->builder);
  return tg_xs_constant(value);
}

throng_params tg_xs_payload(Value object, const char *except) {
  throng_param *items =
      throng_builder_allocate(object.builder, json_object_size(object.json) * sizeof *items);
  size_t count = 0;
  for (const char *const *key = tg_xs_keys(object); items && *key; key++) {
    if (except && same(*key, except)) continue;
    Value field = tg_xs_member(object, *key);
    items[count++] = (throng_param){*key, tg_xs_constant(field), where_is(field)};
  }
  return (throng_params){items, count};
}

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

/* An array, or an object with no members to go by. Its column is the host's to fill. */
static bool is_collection(const json_t *json) {
  return json_is_array(json) || (json_is_object(json) && !json_object_size(json));
}

static const char *member_name(Machine *m, const char *object, const char *key) {
  return object ? JOIN(m->builder, object, ".", key) : key;
}

static void add_members(Machine *m, Value object, const char *prefix) {
  for (const char *const *key = tg_xs_keys(object); *key; key++) {
    if (throng_builder_has_given_up(m->builder)) return;
    Value value = tg_xs_member(object, *key);
    throng_column_desc column = {member_name(m, prefix, *key), .where = where_is(value)};
    if (json_object_size(value.json)) {
      add_members(m, value, column.name);
      continue;
    }
    column.type = is_collection(value.json) ? COLLECTION_TYPE : type_of(value.json);
    column.initial = is_collection(value.json) ? NULL : tg_xs_constant(value);
    throng_add_column(m->builder, &column);
  }
}

void tg_xs_add_context(Machine *m, Value context) {
  m->context = context.json;
  add_members(m, context, NULL);
}

bool tg_xs_is_new_column(Machine *m, const char *name) {
  if (tg_xs_look_up(m->added_columns, name)) return false;
  tg_xs_store(m->builder, m->added_columns, name, 1);
  return true;
}

size_t tg_xs_count_members(json_t *json) {
  size_t count = json_object_size(json);
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
    count += tg_xs_count_members(json_object_iter_value(at));
  return count;
}

static bool can_assign(const char *name, const json_t *initial, Value value) {
  throng_type has = type_of(initial), gets = type_of(value.json);
  size_t members = json_object_size(initial);
  if (!initial)
    REFUSE(value, UNKNOWN, "the context has no key '%.200s'; give it an initial value there", name);
  else if (is_collection(initial))
    REFUSE(value, UNSUPPORTED, "the host keeps what '%.200s' holds, so change it in a named action",
           name);
  else if (members && members != json_object_size(value.json))
    REFUSE(value, TYPE, "'%.200s' has a column for each of its members, so give just those", name);
  else if (has && gets && has != gets)
    REFUSE(value, TYPE, "'%.200s' is a column of the type %s, but this is of the type %s", name,
           throng_type_name(has), throng_type_name(gets));
  else
    return true;
  return false;
}

/* A key that starts as null keeps the first value that it is assigned here, for its type. */
static void assign_members(Machine *m, json_t *object, const char *prefix, Value values,
                           Actions *actions) {
  for (const char *const *key = tg_xs_keys(values); *key; key++) {
    Value value = tg_xs_member(values, *key);
    json_t *initial = json_object_get(object, *key);
    const char *name = member_name(m, prefix, *key);
    if (!can_assign(name, initial, value)) continue;
    if (json_is_object(initial)) {
      assign_members(m, initial, name, value, actions);
      continue;
    }
    if (!type_of(initial) && type_of(value.json) && json_object_set(object, *key, value.json) != 0)
      tg_xs_out_of_memory(m->builder);
    actions->items[actions->count++] = (throng_action){
        THRONG_ASSIGN, .column = name, .expr = tg_xs_constant(value), .where = where_is(value)};
  }
}

void tg_xs_assign(Machine *m, Value values, Actions *actions) {
  assign_members(m, m->context, NULL, values, actions);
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

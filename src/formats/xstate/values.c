#include "values.h"

#include <stdio.h>
#include <stdlib.h>

/* Past this length a place stops growing, as an error has no room for more. */
enum { LONGEST_PLACE = 400 };
#define ELLIPSIS "..."

const char *tg_xs_join(throng_builder *builder, const char *const *parts) {
  size_t size = 1;
  for (size_t i = 0; parts[i]; i++) size += strlen(parts[i]);
  char *text = throng_builder_allocate(builder, size);
  if (!text) return "";
  for (char *end = text; *parts; end += strlen(*parts++)) memcpy(end, *parts, strlen(*parts) + 1);
  return text;
}

const char *tg_xs_quote(throng_builder *builder, const char *text, char mark) {
  char *quoted = throng_builder_allocate(builder, 2 * strlen(text) + sizeof "''");
  if (!quoted) return "";
  char *end = quoted;
  *end++ = mark;
  for (; *text; text++) {
    if (*text == mark || *text == '\\') *end++ = '\\';
    *end++ = *text;
  }
  *end = mark;
  return quoted;
}

void tg_xs_out_of_memory(throng_builder *builder) {
  throng_add_error(builder, THRONG_PROBLEM_MEMORY, (throng_location){0},
                   throng_status_text(THRONG_NO_MEMORY));
}

size_t tg_xs_look_up(const json_t *table, const char *key) {
  return (size_t)json_integer_value(json_object_get(table, key));
}

void tg_xs_store(throng_builder *builder, json_t *table, const char *key, size_t number) {
  if (json_object_set_new_nocheck(table, key, json_integer((json_int_t)number)) != 0)
    tg_xs_out_of_memory(builder);
}

static bool is_cut_short(const char *place) {
  size_t length = strlen(place);
  return length >= strlen(ELLIPSIS) && same(place + length - strlen(ELLIPSIS), ELLIPSIS);
}

static Value step_into(Value outer, json_t *json, const char *step) {
  Value inner = {json, outer.place, false, outer.builder};
  if (outer.is_top)
    inner.place = JOIN(outer.builder, outer.place ? outer.place : "", outer.place ? ": " : "",
                       step + (*step == '.'));
  else if (!is_cut_short(outer.place))
    inner.place = JOIN(outer.builder, outer.place,
                       strlen(outer.place) + strlen(step) < LONGEST_PLACE ? step : ELLIPSIS);
  return inner;
}

Value tg_xs_member(Value object, const char *key) {
  throng_builder *builder = object.builder;
  json_t *json = json_object_get(object.json, key);
  if (!json) return (Value){NULL, object.place, object.is_top, builder};
  bool is_plain = *key && !strpbrk(key, " .[]\":");
  return step_into(object, json,
                   is_plain ? JOIN(builder, ".", key)
                            : JOIN(builder, "[", tg_xs_quote(builder, key, '"'), "]"));
}

Value tg_xs_first_member(Value object, const char *const *keys) {
  while (keys[1] && !json_object_get(object.json, *keys)) keys++;
  return tg_xs_member(object, *keys);
}

Value tg_xs_argument(Value call, const char *const *keys) {
  Value beside = tg_xs_first_member(call, keys);
  return beside.json ? beside : tg_xs_first_member(tg_xs_member(call, "params"), keys);
}

size_t tg_xs_count(Value list) {
  return json_is_array(list.json) ? json_array_size(list.json) : is_given(list);
}

Value tg_xs_item(Value list, size_t index) {
  if (!json_is_array(list.json)) return list;
  char step[32];
  (void)snprintf(step, sizeof step, "[%zu]", index);
  return step_into(list, json_array_get(list.json, index), step);
}

static bool is_array_index(const char *key) {
  size_t length = strlen(key);
  if (!length || strspn(key, "0123456789") != length || (*key == '0' && length > 1)) return false;
  return strtoull(key, NULL, 10) < UINT32_MAX;
}

static int compare_indexes(const void *left, const void *right) {
  const char *a = *(const char *const *)left, *b = *(const char *const *)right;
  return strlen(a) == strlen(b) ? strcmp(a, b) : (int)strlen(a) - (int)strlen(b);
}

static size_t append_keys(json_t *object, bool indexes, const char **keys) {
  size_t count = 0;
  for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
    if (is_array_index(json_object_iter_key(at)) == indexes)
      keys[count++] = json_object_iter_key(at);
  return count;
}

const char *const *tg_xs_keys(Value object) {
  static const char *const none[] = {NULL};
  if (!tg_xs_is_object(object)) return none;
  const char **keys =
      throng_builder_allocate(object.builder, (json_object_size(object.json) + 1) * sizeof *keys);
  if (!keys) return none;
  size_t indexes = append_keys(object.json, true, keys);
  qsort(keys, indexes, sizeof *keys, compare_indexes);
  append_keys(object.json, false, keys + indexes);
  return keys;
}

void tg_xs_expected(Value value, const char *wanted) {
  static const char *const kinds[] = {
      [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
      [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
      [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
  REFUSE(value, TYPE, "expected %s, but found %s", wanted,
         value.json ? kinds[json_typeof(value.json)] : "none");
}

const char *tg_xs_string(Value value) {
  if (is_given(value) && !json_is_string(value.json)) tg_xs_expected(value, "a string");
  return json_string_value(value.json);
}

bool tg_xs_flag(Value value) {
  if (is_given(value) && !json_is_boolean(value.json)) tg_xs_expected(value, "true or false");
  return json_is_true(value.json);
}

bool tg_xs_is_object(Value value) {
  if (is_given(value) && !json_is_object(value.json)) tg_xs_expected(value, "an object");
  return json_is_object(value.json);
}

bool tg_xs_is_among(const char *word, const char *const *words) {
  while (*words && !same(word, *words)) words++;
  return *words != NULL;
}

/* These are for people and tools, and change nothing that a machine does. */
static bool is_note(const char *key) {
  return *key == '$' || after_prefix(key, "x-") ||
         tg_xs_is_among(key, WORDS("description", "meta", "tags"));
}

void tg_xs_check_keys(Value object, const char *const *known) {
  for (const char *const *key = tg_xs_keys(object); *key; key++)
    if (!tg_xs_is_among(*key, known) && !is_note(*key) &&
        !throng_builder_has_given_up(object.builder))
      REFUSE(tg_xs_member(object, *key), UNKNOWN, "unknown key '%.80s'; %s", *key,
             tg_advise(*key, known).text);
}

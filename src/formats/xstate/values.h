/* JSON values that know where they stand, and the text that is made from them. All text lasts as
   long as the builder. When memory runs out, which the builder records, it is empty. */
#ifndef THRONG_FORMATS_XSTATE_VALUES_H
#define THRONG_FORMATS_XSTATE_VALUES_H

#include "../report.h"
#include "../xstate_names.h"

#include <jansson.h>
#include <string.h>

typedef struct {
  json_t *json;      /* null if it is absent */
  const char *place; /* "FILE: states.Idle.on.GO[0]" */
  bool is_top;
  throng_builder *builder;
} Value;

static inline throng_location where_is(Value value) { return (throng_location){value.place}; }
static inline bool same(const char *a, const char *b) { return strcmp(a, b) == 0; }
static inline bool is_given(Value value) { return value.json && !json_is_null(value.json); }

/* Stately writes code that it could not turn into JSON as "{{code}}". */
static inline bool is_code(const json_t *json) {
  const char *text = json_string_value(json);
  return text && after_prefix(text, "{{") && same(text + strlen(text) - 2, "}}");
}

#define REFUSE(value, problem, ...) \
  tg_report_error((value).builder, THRONG_PROBLEM_##problem, where_is(value), __VA_ARGS__)

/* A list of strings that ends with null. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

Value tg_xs_member(Value object, const char *key);
Value tg_xs_first_member(Value object, const char *const *keys); /* the first that is present */

/* An argument of a built-in action or guard, which stands beside its type or in its `params`. */
Value tg_xs_argument(Value call, const char *const *keys);

/* XState takes one thing wherever it takes a list of them. Null is an empty list. */
size_t tg_xs_count(Value list);
Value tg_xs_item(Value list, size_t index);

/* An object's keys in JavaScript's order, which has whole numbers first. Null ends them. */
const char *const *tg_xs_keys(Value object);

/* Each refuses a value of another kind, and takes null or an absent one for nothing. */
const char *tg_xs_string(Value value);
bool tg_xs_flag(Value value);
bool tg_xs_is_object(Value value);

void tg_xs_expected(Value value, const char *wanted);
void tg_xs_check_keys(Value object, const char *const *known);
bool tg_xs_is_among(const char *word, const char *const *words);

const char *tg_xs_join(throng_builder *builder, const char *const *parts);
#define JOIN(builder, ...) tg_xs_join(builder, WORDS(__VA_ARGS__))

static inline throng_location implied_by(Value value) {
  return (throng_location){JOIN(value.builder, value.place ? value.place : "", IMPLIED)};
}

/* Between two of `mark`, with escapes. */
const char *tg_xs_quote(throng_builder *builder, const char *text, char mark);

/* Tables from text to numbers, in which a missing key has 0. */
size_t tg_xs_look_up(const json_t *table, const char *key);
void tg_xs_store(throng_builder *builder, json_t *table, const char *key, size_t number);

void tg_xs_out_of_memory(throng_builder *builder);

#endif

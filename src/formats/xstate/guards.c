/* Guards as conditions. */
#include "machine.h"

const char *tg_xs_in(Machine *m, const Node *node) {
  if (!node->parent) return "true";
  return JOIN(m->builder, "In(", tg_xs_quote(m->builder, node->name, '\''), ")");
}

const char *tg_xs_both(Machine *m, const char *a, const char *b) {
  if (a && b) return JOIN(m->builder, a, " && ", b);
  return a ? a : b;
}

const char *tg_xs_cond(Machine *m, const Edge *edge, const Node *holder) {
  bool hears_probes = m->late_starts && edge->trigger.is_wildcard && !*edge->trigger.event;
  const char *in_source = holder == edge->source ? NULL : tg_xs_in(m, edge->source);
  return tg_xs_both(m, hears_probes ? IS_NO_PROBE : NULL, tg_xs_both(m, in_source, edge->cond));
}

const char *tg_xs_combine(Machine *m, const char **terms, size_t count, const char *mark) {
  if (!count) return same(mark, " && ") ? "true" : "false";
  if (count == 1) return terms[0];
  const char **parts = throng_builder_allocate(m->builder, (2 * count + 2) * sizeof *parts);
  if (!parts) return "";
  for (size_t i = 0; i < count; i++) {
    parts[2 * i] = i ? mark : "(";
    parts[2 * i + 1] = terms[i];
  }
  parts[2 * count] = ")";
  return tg_xs_join(m->builder, parts);
}

/* `state` is a path, an id, or a state value such as {"a": {"b": "c"}}. */
const char *tg_xs_state_test(Machine *m, Node *start, Value state) {
  if (json_is_string(state.json)) {
    Node *node = tg_xs_follow(m, start, json_string_value(state.json), state);
    return node ? tg_xs_in(m, node) : "false";
  }
  bool is_empty_region = start->parent && is_parallel(start->parent) && is_atomic(start);
  if (!json_is_object(state.json) || (!json_object_size(state.json) && !is_empty_region)) {
    REFUSE(state, TYPE,
           "expected a state's path or id, or a value such as {\"parent\": \"child\"}");
    return "false";
  }
  const char **terms =
      throng_builder_allocate(m->builder, json_object_size(state.json) * sizeof *terms);
  size_t count = 0;
  for (const char *const *key = tg_xs_keys(state); terms && *key; key++) {
    Value inner = tg_xs_member(state, *key);
    Node *child = tg_xs_child(m, start, *key, inner);
    if (child) terms[count++] = tg_xs_state_test(m, child, inner);
  }
  return count ? tg_xs_combine(m, terms, count, " && ") : tg_xs_in(m, start);
}

static const char *combination(Machine *m, Value guards, const char *mark) {
  size_t count = tg_xs_count(guards);
  const char **terms = throng_builder_allocate(m->builder, count * sizeof *terms);
  if (!terms) return "false";
  for (size_t i = 0; i < count; i++) terms[i] = tg_xs_guard(m, tg_xs_item(guards, i));
  return tg_xs_combine(m, terms, count, mark);
}

/* Without its operands, "not" is as good a name as any. */
Value tg_xs_operands(Value guard, const char *type) {
  Value guards = tg_xs_argument(guard, WORDS("guards", "guard", "children"));
  bool combines =
      tg_xs_is_among(type, WORDS("and", "or")) || (tg_xs_count(guards) == 1 && same(type, "not"));
  return combines ? guards : (Value){0};
}

/* Null if it is none. */
static const char *built_in(Machine *m, Value guard, const char *type) {
  Value guards = tg_xs_operands(guard, type);
  Value state = tg_xs_argument(guard, WORDS("stateValue", "state"));
  if (guards.json) {
    const char *combined = combination(m, guards, same(type, "or") ? " || " : " && ");
    return same(type, "not") ? JOIN(m->builder, "!", combined) : combined;
  }
  return state.json && same(type, "stateIn") ? tg_xs_state_test(m, m->root, state) : NULL;
}

/* Whether `name()` would call it, and nothing that is built in. */
static bool needs_no_backticks(const char *name) {
  static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  return !name[strspn(name, letters)] && *name > '9' &&
         !tg_xs_is_among(name, WORDS("Math", "In", "_event", "random", "alive", "vec2", "vec3",
                                     "dot", "length", "distance", "normalize"));
}

static const char *call_of(Machine *m, const char *name) {
  return JOIN(m->builder, needs_no_backticks(name) ? name : tg_xs_quote(m->builder, name, '`'),
              "()");
}

/* XState 4's long form of a name. */
static const char *wrapped_guard(Machine *m, Value guard) {
  tg_xs_check_keys(guard, WORDS("type", "name"));
  const char *name = tg_xs_type_of(tg_xs_member(guard, "name"));
  return name ? call_of(m, name) : "false";
}

const char *tg_xs_guard(Machine *m, Value guard) {
  const char *type = tg_xs_type_of(guard);
  if (!type) return "false";
  if (json_is_object(guard.json) && same(type, "xstate.guard")) return wrapped_guard(m, guard);
  const char *own = after_prefix(type, "xstate."), *cond = built_in(m, guard, own ? own : type);
  if (cond) return cond;
  if (own) {
    REFUSE(guard, UNSUPPORTED,
           "the guard '%.80s' is not supported as written; xstate.and and xstate.or take 'guards', "
           "xstate.not takes 'guard', and xstate.stateIn takes 'stateValue'",
           type);
    return "false";
  }
  return call_of(m, tg_xs_callee(m, guard, type));
}

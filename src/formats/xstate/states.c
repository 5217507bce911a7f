/* The tree of states, and what each holds besides transitions. */
#include "machine.h"

#define STATE_KEYS \
  "id", "type", "initial", "states", "on", "always", "after", "onDone", "entry", "exit", \
      "history", "target", "output", "invoke", "key", "parallel", "onEntry", "onExit", "data", \
      "activities"
#define MACHINE_KEYS \
  "context", "version", "delays", "types", "schemas", "schema", "tsTypes", \
      "predictableActionArguments", "preserveActionOrder", "strict", "actions", "guards", \
      "actors", "services"

static size_t count_states(json_t *state) {
  json_t *children = json_object_get(state, "states");
  size_t count = 1;
  for (void *at = json_object_iter(children); at; at = json_object_iter_next(children, at))
    count += count_states(json_object_iter_value(at));
  return count;
}

static throng_state_kind history_kind(Value history) {
  const char *depth = json_is_boolean(history.json) ? NULL : tg_xs_string(history);
  if (depth && same(depth, "deep")) return THRONG_DEEP_HISTORY;
  if (depth && !same(depth, "shallow"))
    REFUSE(history, UNKNOWN, "unknown history '%.80s'; expected shallow or deep", depth);
  return THRONG_SHALLOW_HISTORY;
}

static const char *type_of_state(Value state, bool has_children) {
  const char *const *types = WORDS("atomic", "compound", "parallel", "final", "history");
  Value given = tg_xs_member(state, "type"), history = tg_xs_member(state, "history");
  const char *type = tg_xs_string(given);
  if (type && !tg_xs_is_among(type, types))
    REFUSE(given, UNKNOWN, "unknown type '%.80s'; %s", type, tg_advise(type, types).text);
  else if (type && has_children && same(type, "atomic"))
    REFUSE(given, STRUCTURE, "an atomic state has no 'states'");
  if (type) return type;
  if (tg_xs_flag(tg_xs_member(state, "parallel"))) return "parallel";
  return !has_children && is_given(history) && !json_is_false(history.json) ? "history" : "";
}

static throng_state_kind read_kind(const Node *node) {
  const char *type = type_of_state(node->value, !is_atomic(node));
  if (same(type, "parallel") && !is_atomic(node)) return THRONG_PARALLEL;
  if (!same(type, "final") && !same(type, "history")) return THRONG_STATE;
  if (!is_atomic(node)) {
    REFUSE(node->value, STRUCTURE, "a %s state has no 'states'", type);
    return THRONG_STATE;
  }
  return same(type, "final") ? THRONG_FINAL : history_kind(tg_xs_member(node->value, "history"));
}

static void read_state(Machine *m, Node *parent, const char *key, Value value) {
  Node *node = m->end++;
  *node = (Node){value, key, .parent = parent};
  tg_xs_check_keys(value, parent ? WORDS(STATE_KEYS) : WORDS(STATE_KEYS, MACHINE_KEYS));
  tg_xs_index_state(m, node);
  Value children = tg_xs_member(value, "states");
  for (const char *const *child = tg_xs_keys(children); *child; child++)
    read_state(m, node, *child, tg_xs_member(children, *child));
  node->end = m->end;
  node->kind = read_kind(node);
  node->can_finish = tg_xs_can_finish(node);
  if (parent) parent->has_history |= is_history(node);
  m->has_finals |= node->kind == THRONG_FINAL;
}

bool tg_xs_read_states(Machine *m, Value top) {
  m->root = m->end = throng_builder_allocate(m->builder, count_states(top.json) * sizeof(Node));
  if (!m->root) return false;
  const char *id = json_string_value(tg_xs_first_member(top, WORDS("id", "key")).json);
  read_state(m, NULL, id && *id ? id : "(machine)", top);
  return true;
}

static Nodes read_initial(Machine *m, Node *node) {
  Value initial = tg_xs_member(node->value, "initial");
  if (json_is_object(initial.json)) {
    tg_xs_check_keys(initial, WORDS("target", "actions"));
    Value actions = tg_xs_member(initial, "actions");
    if (tg_xs_count(actions))
      REFUSE(actions, UNSUPPORTED,
             "actions of an initial transition are not supported; move them to an 'entry'");
    initial = tg_xs_member(initial, "target");
  }
  if (!is_given(initial))
    REFUSE(initial, STRUCTURE, "a state with children needs 'initial', such as \"%.80s\"",
           node[1].key);
  const char *key = tg_xs_string(initial);
  Node **child = throng_builder_allocate(m->builder, sizeof(Node *));
  if (child && key) *child = tg_xs_child(m, node, key, initial);
  return (Nodes){child, child && *child};
}

Value tg_xs_either(Machine *m, Value object, const char *key, const char *v4_key) {
  Value old = tg_xs_member(object, v4_key);
  if (!old.json) return tg_xs_member(object, key);
  if (json_object_get(object.json, key))
    REFUSE(old, DUPLICATE, "give '%s' or XState 4's '%s', not both", key, v4_key);
  m->has_v4_keys = true;
  return old;
}

void tg_xs_read_state_content(Machine *m, Node *node) {
  Value state = node->value, target = tg_xs_member(state, "target");
  Value activities = tg_xs_member(state, "activities");
  if (tg_xs_count(activities))
    REFUSE(activities, UNSUPPORTED, "'activities' are not supported; use 'invoke'");
  if (is_history(node))
    node->initial = tg_xs_targets(m, node->parent, node->parent, target);
  else if (is_given(target))
    REFUSE(target, STRUCTURE, "only a history has a 'target'; put it in 'always' or 'on'");
  for (size_t i = 0; i < node->initial.count; i++)
    node->leads_further |= node->initial.items[i]->parent != node->parent;
  if (node->kind == THRONG_STATE && !is_atomic(node)) node->initial = read_initial(m, node);
  node->entry = tg_xs_actions(m, tg_xs_either(m, state, "entry", "onEntry"));
  node->exit = tg_xs_actions(m, tg_xs_either(m, state, "exit", "onExit"));
}

/* Finding states by XState's paths and ids, and naming them in the chart. */
#include "machine.h"

enum { MOST_LETTERS_COMPARED = 100000000 }; /* for all hints, since each reads many names */

static size_t number_of(const Machine *m, const Node *node) { return (size_t)(node - m->root) + 1; }

static Node *numbered(const Machine *m, size_t number) {
  return number ? &m->root[number - 1] : NULL;
}

static const char *child_key(Machine *m, const Node *parent, const char *key) {
  return JOIN(m->builder, throng_format_number((double)number_of(m, parent), THRONG_U32).text, ":",
              key);
}

void tg_xs_index_state(Machine *m, Node *node) {
  Value given = tg_xs_member(node->value, "id");
  const char *id = tg_xs_string(given);
  if (node->parent)
    tg_xs_store(m->builder, m->children, child_key(m, node->parent, node->key), number_of(m, node));
  else
    id = node->key;
  if (!id || !*id) return;
  if (tg_xs_look_up(m->ids, id))
    REFUSE(given, DUPLICATE, "there are two states with the id '%.200s'", id);
  else
    tg_xs_store(m->builder, m->ids, id, number_of(m, node));
}

static const char *hint(Machine *m, const char *typed, json_t *known) {
  throng_suggestion nearest = {.name = typed};
  uint64_t length = strlen(typed) + 4;
  m->letters_compared += length * length * json_object_size(known);
  if (m->letters_compared > MOST_LETTERS_COMPARED || throng_builder_has_given_up(m->builder))
    return "";
  for (void *at = json_object_iter(known); at; at = json_object_iter_next(known, at))
    throng_suggest(&nearest, json_object_iter_key(at));
  return nearest.best ? JOIN(m->builder, "; did you mean '", nearest.best, "'?") : "";
}

static Node *find_child(Machine *m, const Node *parent, const char *key) {
  return numbered(m, tg_xs_look_up(m->children, child_key(m, parent, key)));
}

Node *tg_xs_child(Machine *m, Node *parent, const char *key, Value named_by) {
  Node *child = find_child(m, parent, key);
  if (!child)
    REFUSE(named_by, UNKNOWN, "'%.200s' has no child called '%.200s'%s", parent->name, key,
           hint(m, key, json_object_get(parent->value.json, "states")));
  return child;
}

/* Takes the next key off a path, which is null after its last. A backslash keeps a dot in a key. */
static const char *next_key(Machine *m, const char **path) {
  const char *at = *path, *end = at;
  while (*end && *end != '.') end += *end == '\\' && end[1] ? 2 : 1;
  *path = *end ? end + 1 : NULL;
  char *key = throng_builder_allocate(m->builder, (size_t)(end - at) + 1);
  for (size_t length = 0; key && at < end; at++) {
    at += *at == '\\' && at[1];
    key[length++] = *at;
  }
  return key ? key : "";
}

/* A state that gives no id has the machine's, followed by its path. */
Node *tg_xs_with_id(Machine *m, const char *id) {
  Node *node = numbered(m, tg_xs_look_up(m->ids, id));
  const char *path = after_prefix(id, m->root->key);
  if (node || !path || *path++ != '.') return node;
  for (node = m->root; node && path;) node = find_child(m, node, next_key(m, &path));
  return node;
}

Node *tg_xs_follow(Machine *m, Node *start, const char *path, Value named_by) {
  Node *node = start;
  const char *whole = path;
  if (*path == '#') {
    path++;
    const char *id = next_key(m, &path);
    node = tg_xs_with_id(m, id);
    if (!node && (node = tg_xs_with_id(m, whole + 1))) return node;
    if (!node) REFUSE(named_by, UNKNOWN, "no state has the id '%.200s'%s", id, hint(m, id, m->ids));
  }
  while (node && path && *path) node = tg_xs_child(m, node, next_key(m, &path), named_by);
  return node;
}

Nodes tg_xs_targets(Machine *m, Node *source, Node *siblings_of, Value targets) {
  size_t count = tg_xs_count(targets);
  Nodes found = {throng_builder_allocate(m->builder, count * sizeof(Node *))};
  for (size_t i = 0; found.items && i < count; i++) {
    Value target = tg_xs_item(targets, i);
    const char *path = tg_xs_string(target);
    if (!path || !*path) continue;
    Node *node = *path == '.' ? tg_xs_follow(m, source, path + 1, target)
                              : tg_xs_follow(m, siblings_of, path, target);
    if (node) found.items[found.count++] = node;
  }
  return found;
}

const char *tg_xs_new_name(Machine *m, const char *wanted) {
  const char *name = wanted;
  size_t copies = tg_xs_look_up(m->names, wanted);
  while (tg_xs_look_up(m->names, name) && *name)
    name = JOIN(m->builder, wanted, "#", throng_format_number((double)++copies, THRONG_U32).text);
  tg_xs_store(m->builder, m->names, name, 1);
  if (copies) tg_xs_store(m->builder, m->names, wanted, copies);
  return name;
}

static const char *dotted_path(Machine *m, Node *node) {
  if (!node->parent->parent) return node->key;
  if (!node->path) node->path = JOIN(m->builder, dotted_path(m, node->parent), ".", node->key);
  return node->path;
}

const char *tg_xs_id_of(Machine *m, Node *node) {
  if (!node->parent) return node->key;
  const char *id = json_string_value(json_object_get(node->value.json, "id"));
  return id && *id ? id : JOIN(m->builder, m->root->key, ".", dotted_path(m, node));
}

static bool is_blank(const char *key) { return !key[strspn(key, " \t\n\v\f\r")]; }

/* A key that is unique is the name, so those are given out before any path could take one. */
void tg_xs_name_states(Machine *m) {
  json_t *uses = json_object();
  for (Node *node = m->root + 1; node < m->end; node++)
    tg_xs_store(m->builder, uses, node->key, tg_xs_look_up(uses, node->key) + 1);
  for (Node *node = m->root + 1; node < m->end; node++) {
    if (is_blank(node->key))
      REFUSE(node->value, SYNTAX, "the key of a state must not be blank");
    else if (tg_xs_look_up(uses, node->key) == 1)
      node->name = tg_xs_new_name(m, node->key);
  }
  json_decref(uses);
  for (Node *node = m->root + 1; node < m->end; node++)
    if (!node->name)
      node->name = tg_xs_new_name(m, is_blank(node->key) ? "(blank)" : dotted_path(m, node));
  m->root->name = m->root->key;
}

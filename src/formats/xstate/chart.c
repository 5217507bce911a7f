/* Adding the states and transitions to the builder. */
#include "machine.h"

static const char *listed(Machine *m, const char *name) {
  return *name == '\'' || strpbrk(name, " \t\n\v\f\r") ? tg_xs_quote(m->builder, name, '\'') : name;
}

/* A target that is the domain is not exited, so it only starts afresh inside. */
static const char *list_targets(Machine *m, Nodes targets, const Node *domain) {
  const char **parts = throng_builder_allocate(m->builder, (2 * targets.count + 1) * sizeof *parts);
  if (!parts || !targets.count) return NULL;
  for (size_t i = 0; i < targets.count; i++) {
    const Node *target = targets.items[i];
    const char *name = target->name;
    if (target == domain && target->inner_name) name = target->inner_name;
    if (target == domain && target->initial.count) name = target->initial.items[0]->name;
    parts[2 * i] = i ? " " : "";
    parts[2 * i + 1] = listed(m, name);
  }
  return tg_xs_join(m->builder, parts);
}

static throng_state parent_state(const Node *node) {
  const Node *parent = node->parent;
  return parent->inner_name && !is_history(node) ? parent->inner_state : parent->state;
}

static void add_inner_state(Machine *m, Node *node) {
  if (!node->inner_name) return;
  node->inner_state =
      throng_add_state(m->builder, &(throng_state_desc){.name = node->inner_name,
                                                        .parent = node->state,
                                                        .kind = THRONG_PARALLEL,
                                                        .where = implied_by(node->value)});
}

static void add_state(Machine *m, Node *node) {
  throng_state_desc desc = {.name = node->name,
                            .parent = parent_state(node),
                            .kind = node->inner_name ? THRONG_STATE : node->kind,
                            .initial = list_targets(m, node->initial, NULL),
                            .on_entry = node->entry,
                            .on_exit = node->exit,
                            .where = where_is(node->value)};
  if (node->kind == THRONG_FINAL && node->parent == m->root) {
    /* A machine that is done runs its exit actions at once. */
    desc.on_entry = tg_xs_then(m, tg_xs_then(m, node->entry, node->exit), m->root->exit);
    desc.on_exit = (throng_actions){0};
  }
  if (node->kind == THRONG_FINAL) desc.done_data = tg_xs_output(m, node);
  node->state = throng_add_state(m->builder, &desc);
  add_inner_state(m, node);
}

/* No transition can leave a final state, so its parent holds those. */
static void add_edges(Machine *m, const Node *node) {
  const Node *holder = node->kind == THRONG_FINAL ? node->parent : node;
  FOR_EACH_EDGE(edge, node) {
    if (edge->trigger.done == m->root) continue; /* a machine that is done takes no transition */
    const Delay *delay = edge->trigger.delay;
    bool is_timed = delay && !delay->event;
    throng_transition_desc desc = {
        .source = holder->state,
        .event = tg_xs_descriptor(m, edge->trigger),
        .cond = tg_xs_cond(m, edge, holder),
        .target = edge->domain ? list_targets(m, edge->targets, edge->domain) : NULL,
        .after = is_timed ? delay->duration : NULL,
        .after_expr = is_timed ? delay->seconds : NULL,
        .internal = edge->domain == holder,
        .actions = edge->actions,
        .where = where_is(edge->value)};
    throng_add_transition(m->builder, &desc);
  }
}

/* A parallel machine ends as soon as its regions have, so each tests for that before all else. */
static void add_endings(Machine *m, Node *node, const throng_transition_desc *ending) {
  if (is_parallel(node)) {
    FOR_EACH_CHILD(child, node) add_endings(m, child, ending);
  } else if (!is_history(node)) {
    throng_transition_desc desc = *ending;
    desc.source = node->state;
    throng_add_transition(m->builder, &desc);
  }
}

static void add_end_of_regions(Machine *m) {
  const char *cond = tg_xs_all_regions_done(m);
  if (!cond) return;
  throng_state_desc end = {tg_xs_new_name(m, "done"), .kind = THRONG_FINAL,
                           .on_entry = m->root->exit, .where = where_is(m->root->value)};
  throng_add_state(m->builder, &end);
  add_endings(m, m->root,
              &(throng_transition_desc){
                  .cond = cond, .target = end.name, .where = implied_by(m->root->value)});
}

static void add_transitions(Machine *m, Node *node) {
  if (is_parallel(node)) tg_xs_shield_regions(m, node);
  FOR_EACH_CHILD(child, node) {
    if (child->kind == THRONG_FINAL) add_edges(m, child);
  }
  if (node->kind != THRONG_FINAL) add_edges(m, node);
}

void tg_xs_add_states(Machine *m) {
  Node *root = m->root;
  const char *initial =
      root->inner_name ? listed(m, root->inner_name) : list_targets(m, root->initial, NULL);
  const char *id = json_string_value(json_object_get(root->value.json, "id"));
  throng_describe_chart(
      m->builder,
      &(throng_chart_desc){.name = id,
                           .initial = initial,
                           .initial_actions = initial ? root->entry : (throng_actions){0},
                           .where = where_is(root->value)});
  add_inner_state(m, root);
  for (Node *node = root + 1; node < m->end; node++)
    if (node->parent != root || !is_history(node)) add_state(m, node);
  add_end_of_regions(m);
  FOR_EACH_NODE(node, m) add_transitions(m, node);
  tg_xs_add_late_starts(m);
}

/* What each transition exits, by XState's rules, and which of those a chart cannot follow. */
#include "machine.h"

static bool holds_all(const Node *node, Nodes targets, bool or_is) {
  for (size_t i = 0; i < targets.count; i++)
    if (!is_below(targets.items[i], node) && !(or_is && targets.items[i] == node)) return false;
  return true;
}

/* The source or the ancestor of it whose parent is the nearest to hold the targets. */
static Node *branch_to_leave(const Edge *edge) {
  Node *branch = edge->source;
  while (branch->parent && branch->parent->parent &&
         !holds_all(branch->parent, edge->targets, false))
    branch = branch->parent;
  return branch;
}

Node *tg_xs_widest_exit(const Edge *edge) {
  Node *branch = branch_to_leave(edge), *parent = branch->parent;
  return parent && (is_parallel(parent) || !holds_all(parent, edge->targets, false)) ? parent
                                                                                     : branch;
}

static Node *find_domain(const Edge *edge) {
  Node *domain = edge->source;
  if (!edge->targets.count) return NULL;
  if (!edge->reenters && holds_all(domain, edge->targets, true))
    return is_atomic(domain) ? NULL : domain;
  return domain->parent ? branch_to_leave(edge)->parent : domain;
}

/* From inside a history's parent, XState exits more or less depending on what is remembered, and
   can enter a state that it has not exited. These are the cases where that cannot show. */
static bool is_plain_return(const Edge *edge, const Node *history) {
  const Node *parent = history->parent;
  Node *source = edge->source;
  if (source == parent) return edge->reenters || !is_parallel(parent);
  if (!is_below(source, parent)) return true;
  if (is_parallel(parent)) return false;
  bool is_remembered = parent->parent != NULL;
  bool is_shallow =
      (history->kind == THRONG_SHALLOW_HISTORY || !is_remembered) && !history->leads_further;
  if (is_shallow && source->parent != parent) return true;
  Nodes fallback = history->initial.count ? history->initial : parent->initial;
  if (is_shallow && !is_remembered && fallback.count && fallback.items[0] != source) return true;
  if (!edge->reenters && !exits_unseen(source)) return false;
  for (Node *above = source->parent; above != parent; above = above->parent)
    if (is_parallel(above) || !exits_unseen(above)) return false;
  return true;
}

/* The machine is never left, so a history at its top remembers nothing, and stands for its default.
 */
static Node *skip_top_history(Machine *m, Node *target, Value named_by) {
  if (target->parent != m->root || !is_history(target)) return target;
  Nodes fallback = target->initial.count ? target->initial : m->root->initial;
  Node *first = fallback.count == 1 ? fallback.items[0] : NULL;
  if (first && first->parent && !is_history(first)) return first;
  REFUSE(named_by, UNSUPPORTED,
         "'%.200s' is a history of the machine itself, which is never left; name a state instead",
         target->name);
  return m->root;
}

static void check_histories(Machine *m, Edge *edge) {
  for (size_t i = 0; i < edge->targets.count; i++) {
    Node *target = edge->targets.items[i];
    if (!is_history(target)) continue;
    if (!is_plain_return(edge, target))
      REFUSE(edge->value, UNSUPPORTED,
             "a transition to the history '%.200s' from within its parent is not supported here; "
             "put the states to return to, and the history, under a parent of their own",
             target->name);
    edge->targets.items[i] = skip_top_history(m, target, edge->value);
  }
}

static bool is_in_a_region(const Node *node) {
  while (node->parent && !is_parallel(node->parent)) node = node->parent;
  return node->parent != NULL;
}

/* The top of a chart is never exited or entered, so the transition runs the machine's own actions.
 */
static void restart_root(Machine *m, Edge *edge) {
  Node *root = m->root;
  if (edge->domain != root) return;
  bool names_root = !holds_all(root, edge->targets, false);
  bool exits = edge->reenters && (names_root || edge->source == root);
  if (exits && root->has_history)
    REFUSE(edge->value, UNSUPPORTED,
           "re-entering a machine that has a history at its top is not supported; put its states "
           "under one parent");
  if (names_root && is_in_a_region(edge->source) && root->entry.count + root->exit.count > 0)
    REFUSE(edge->value, UNSUPPORTED,
           "from a region, the machine itself cannot be a target if it has 'entry', 'exit', "
           "'after' or 'invoke'; move this transition to the machine's 'on'");
  if (names_root && !exits && edge->source != root && root->actor_count)
    REFUSE(
        edge->value, UNSUPPORTED,
        "with the machine itself as the target, XState starts its 'invoke' again and never stops "
        "the first; add \"reenter\": true, or name a state");
  if (exits) edge->actions = tg_xs_then(m, root->exit, edge->actions);
  if (exits || (names_root && edge->source != root))
    edge->actions = tg_xs_then(m, edge->actions, root->entry);
}

/* XState gives up after one that changes nothing. An agent would go on, and be stopped. */
static void check_loop(const Edge *edge) {
  bool stays = !edge->domain || edge->domain == edge->source;
  if (edge == edge->source->edges && is_eventless(edge->trigger) && !edge->cond && stays)
    REFUSE(edge->value, UNSUPPORTED,
           "an 'always' that has no guard and does not leave its state would never end; give it "
           "a guard, or use 'entry'");
}

/* A done event does not climb through the compound state that this leaves outside. */
static void split_parallel(Machine *m, Node *node, const Edge *cause) {
  if (node->inner_name) return;
  node->inner_name = tg_xs_new_name(m, JOIN(m->builder, node->name, ".regions"));
  const Node *parent = node->parent;
  if (is_parallel(parent) && parent->parent && parent->can_finish)
    REFUSE(cause->value, UNSUPPORTED,
           "this restarts the regions of '%.200s', which is itself a region of a state that can "
           "be done; move it into one region",
           node->name);
}

void tg_xs_plan_domains(Machine *m) {
  Node *root = m->root;
  if (is_parallel(root)) root->inner_name = tg_xs_new_name(m, root->name);
  if (root->initial.count)
    root->initial.items[0] = skip_top_history(m, root->initial.items[0], root->value);
  tg_xs_find_quiet_states(m);
  FOR_EACH_NODE(node, m) {
    FOR_EACH_EDGE(edge, node) {
      if (follows_version_4(m)) tg_xs_follow_version_4(m, edge);
      edge->domain = find_domain(edge);
      check_histories(m, edge);
      check_loop(edge);
      restart_root(m, edge);
      if (edge->domain && is_parallel(edge->domain)) split_parallel(m, edge->domain, edge);
    }
  }
}

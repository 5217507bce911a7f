/* XState 4 re-enters by default, and its internal transitions exit only the states that change. */
#include "machine.h"

/* Would it make no difference to exit and enter it again? */
static bool is_quiet(Node *node) {
  return exits_unseen(node) && !node->entry.count && node->kind != THRONG_FINAL;
}

void tg_xs_find_quiet_states(Machine *m) {
  for (Node *node = m->end - 1; node > m->root; node--)
    node->parent->stirs_inside |= node->stirs_inside || !is_quiet(node);
}

/* Where entering it ends, unless that is at a parallel state or a history. */
static Node *first_leaf(Node *node) {
  while (node->initial.count && !is_history(node)) node = node->initial.items[0];
  return node;
}

/* Whether restarting all that is in the source does the same, for an agent that is not in `leaf`.
 */
static bool can_restart(const Edge *edge, Node *leaf) {
  if (edge->targets.count > 1) return false;
  Node *above = leaf;
  if (is_history(leaf) || !is_atomic(leaf)) {
    Node *top = is_history(leaf) ? leaf->parent : leaf;
    if (top->stirs_inside || (top != edge->source && !is_quiet(top))) return false;
  }
  while (above != edge->source) {
    above = above->parent;
    if (is_parallel(above) || (above != edge->source && !is_quiet(above))) return false;
  }
  return true;
}

/* Puts before it a copy that stays put, for an agent that is in `leaf` already. */
static void stay_if_there(Machine *m, Edge *edge, const Node *leaf) {
  Edge *original = throng_builder_allocate(m->builder, sizeof *original);
  if (!original) return;
  *original = *edge;
  original->is_planned = true;
  edge->next = original;
  edge->cond = tg_xs_both(m, tg_xs_in(m, leaf), edge->cond);
  edge->targets.count = 0;
}

void tg_xs_follow_version_4(Machine *m, Edge *edge) {
  if (edge->is_planned) return;
  edge->reenters = edge->reenters_in_v4;
  if (edge->reenters || !edge->targets.count) return;
  Node *leaf = first_leaf(edge->targets.items[0]);
  if (leaf != edge->source && !is_below(leaf, edge->source)) return;
  if (is_below(edge->source, edge->targets.items[0])) return;
  if (!can_restart(edge, leaf))
    REFUSE(edge->value, UNSUPPORTED,
           "in XState 4 this internal transition spares the states that stay active, which is not "
           "supported here; move it to the state whose child changes, or export for XState 5");
  else if (is_atomic(leaf) && !is_history(leaf) && !is_quiet(leaf))
    stay_if_there(m, edge, leaf);
}

/* When a state is done. */
#include "machine.h"

bool tg_xs_can_finish(Node *node) {
  FOR_EACH_CHILD(child, node) {
    if (is_history(child)) continue;
    if (is_parallel(node) && !child->can_finish) return false;
    if (child->kind == THRONG_FINAL) return true;
  }
  return is_parallel(node);
}

static const char *is_done(Machine *m, Node *node) {
  const char **terms =
      throng_builder_allocate(m->builder, (size_t)(node->end - node) * sizeof *terms);
  size_t count = 0;
  if (!terms) return "false";
  FOR_EACH_CHILD(child, node) {
    if (child->kind == THRONG_FINAL)
      terms[count++] = tg_xs_in(m, child);
    else if (is_parallel(node) && !is_history(child))
      terms[count++] = is_done(m, child);
  }
  return tg_xs_combine(m, terms, count, is_parallel(node) ? " && " : " || ");
}

const char *tg_xs_all_regions_done(Machine *m) {
  return is_parallel(m->root) && m->root->can_finish ? is_done(m, m->root) : NULL;
}

/* Only an object has fields. No state of the machine could read anything else from its end. */
throng_params tg_xs_output(Machine *m, const Node *final) {
  Value output = tg_xs_first_member(final->value, WORDS("output", "data"));
  if (json_is_object(output.json)) return tg_xs_payload(output, NULL);
  if (is_given(output) && final->parent != m->root)
    tg_xs_expected(output, "an object of the done event's fields, such as {\"result\": 1}");
  return (throng_params){0};
}

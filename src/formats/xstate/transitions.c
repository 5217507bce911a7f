/* Reading `always`, `onDone`, `invoke`, `after` and `on`, in the order in which XState tries them.
 */
#include "machine.h"

#include <stdlib.h>

static bool names_a_child(Value targets) {
  for (size_t i = 0; i < tg_xs_count(targets); i++) {
    const char *path = json_string_value(tg_xs_item(targets, i).json);
    if (path && *path == '.') return true;
  }
  return false;
}

/* XState 4 looks a path up from the source's grandparent. */
static const char *read_in(Machine *m, const Edge *edge) {
  Value in = tg_xs_member(edge->value, "in");
  if (!is_given(in)) return NULL;
  Node *parent = edge->source->parent;
  m->has_v4_keys = true;
  return tg_xs_state_test(m, parent && parent->parent ? parent->parent : m->root, in);
}

static void read_details(Machine *m, Edge *edge) {
  Value value = edge->value;
  const Delay *delay = edge->trigger.delay;
  tg_xs_check_keys(value, WORDS("target", "guard", "actions", "reenter", "cond", "internal", "in",
                                delay && delay->listings ? "delay" : "event"));
  Value guard = tg_xs_either(m, value, "guard", "cond");
  edge->cond = tg_xs_both(m, read_in(m, edge), is_given(guard) ? tg_xs_guard(m, guard) : NULL);
  m->has_v5_keys |= tg_xs_first_member(value, WORDS("guard", "reenter")).json != NULL;
  edge->actions = tg_xs_actions(m, tg_xs_member(value, "actions"));
  Value flag = tg_xs_either(m, value, "reenter", "internal");
  bool means_internal = flag.json == json_object_get(value.json, "internal");
  if (is_given(flag)) edge->reenters = edge->reenters_in_v4 = tg_xs_flag(flag) != means_internal;
}

static void read_edge(Machine *m, Node *source, Trigger trigger, Value value) {
  bool is_object = json_is_object(value.json);
  if (!is_object && !json_is_string(value.json) && !json_is_null(value.json)) {
    tg_xs_expected(value, "a target or a transition");
    return;
  }
  Edge *edge = throng_builder_allocate(m->builder, sizeof *edge);
  if (!edge) return;
  Value targets = is_object ? tg_xs_member(value, "target") : value;
  *edge = (Edge){value, source, trigger, .reenters_in_v4 = !names_a_child(targets)};
  edge->targets = tg_xs_targets(m, source, source->parent ? source->parent : source, targets);
  if (is_object) read_details(m, edge);
  if (edge->targets.count < tg_xs_count(targets) && !edge->cond && is_eventless(trigger))
    edge->cond = "true"; /* a wrong target is no reason to report an endless loop too */
  *(source->last_edge ? &source->last_edge->next : &source->edges) = edge;
  source->last_edge = edge;
  source->hears_all |= trigger.is_wildcard && !*trigger.event;
}

void tg_xs_read_edges(Machine *m, Node *source, Trigger trigger, Value list) {
  for (size_t i = 0; i < tg_xs_count(list); i++) {
    Value transition = tg_xs_item(list, i), event = tg_xs_member(transition, "event");
    if (event.json) REFUSE(event, STRUCTURE, "here a transition's event is given by its key");
    read_edge(m, source, trigger, transition);
  }
}

static void read_after_object(Machine *m, Node *node, Value after) {
  Delay **link = &node->delays;
  for (const char *const *key = tg_xs_keys(after); *key; key++) {
    Value list = tg_xs_member(after, *key);
    Delay *delay = throng_builder_allocate(m->builder, sizeof *delay);
    if (!delay) return;
    *delay = tg_xs_delay(m, *key, list);
    *link = delay;
    link = &delay->next;
    tg_xs_read_edges(m, node, (Trigger){.delay = delay}, list);
  }
}

/* XState 4 sends a delay's event once for each listing. Only leaving the state hides that. */
static void check_repeated_delays(Node *node) {
  FOR_EACH_EDGE(edge, node) {
    const Delay *delay = edge->trigger.delay;
    if (delay && delay->listings > 1 && !(edge->targets.count && edge->reenters_in_v4))
      REFUSE(edge->value, UNSUPPORTED,
             "in XState 4 this would run once for each time that its delay is listed; write "
             "{\"%.80s\": [...]} under 'after'",
             delay->key);
  }
}

/* XState 4 also took a list of transitions, each with a `delay`. */
static void read_after_list(Machine *m, Node *node, Value after) {
  Delay *delays = throng_builder_allocate(m->builder, tg_xs_count(after) * sizeof *delays);
  Delay **link = &node->delays;
  json_t *numbers = json_object(); /* of the delays, by key */
  for (size_t i = 0; delays && i < tg_xs_count(after); i++) {
    Value transition = tg_xs_item(after, i), given = tg_xs_member(transition, "delay");
    const char *key = tg_xs_delay_text(given);
    if (!is_given(given))
      REFUSE(transition, STRUCTURE, "a transition in a list under 'after' needs a 'delay'");
    if (!key) continue;
    size_t known = tg_xs_look_up(numbers, key);
    Delay *delay = &delays[known ? known - 1 : i];
    if (!known) {
      tg_xs_store(m->builder, numbers, key, i + 1);
      *delay = tg_xs_delay(m, key, given);
      *link = delay;
      link = &delay->next;
    }
    delay->listings++;
    read_edge(m, node, (Trigger){.delay = delay}, transition);
    m->has_v4_keys = true;
  }
  json_decref(numbers);
  check_repeated_delays(node);
}

typedef struct {
  Trigger trigger;
  Value list;
  size_t order;
} Handler;

/* Exact names come first, and then the longer wildcards. */
static size_t precision_of(const Handler *handler) {
  return handler->trigger.is_wildcard ? strlen(handler->trigger.event) : SIZE_MAX;
}

static int compare_handlers(const void *left, const void *right) {
  const Handler *a = left, *b = right;
  if (precision_of(a) != precision_of(b)) return precision_of(a) > precision_of(b) ? -1 : 1;
  return a->order < b->order ? -1 : 1;
}

static void read_on_object(Machine *m, Node *node, Value on) {
  const char *const *keys = tg_xs_keys(on);
  Handler *handlers =
      throng_builder_allocate(m->builder, json_object_size(on.json) * sizeof *handlers);
  size_t count = 0;
  if (!handlers) return;
  for (; keys[count]; count++) {
    Value list = tg_xs_member(on, keys[count]);
    handlers[count] = (Handler){tg_xs_trigger(m, keys[count], list), list, count};
  }
  qsort(handlers, count, sizeof *handlers, compare_handlers);
  for (const Handler *handler = handlers; handler < handlers + count; handler++) {
    if (json_is_null(handler->list.json)) read_edge(m, node, handler->trigger, handler->list);
    tg_xs_read_edges(m, node, handler->trigger, handler->list);
  }
}

/* XState 4 also took a list, which is tried in its own order. */
static void read_on_list(Machine *m, Node *node, Value on) {
  for (size_t i = 0; i < tg_xs_count(on); i++) {
    Value transition = tg_xs_item(on, i);
    const char *event = tg_xs_string(tg_xs_member(transition, "event"));
    if (event)
      read_edge(m, node, tg_xs_trigger(m, event, transition), transition);
    else
      REFUSE(transition, STRUCTURE, "a transition in a list under 'on' needs an 'event'");
    m->has_v4_keys = true;
  }
}

void tg_xs_read_transitions(Machine *m, Node *node) {
  Value on = tg_xs_member(node->value, "on"), after = tg_xs_member(node->value, "after");
  tg_xs_read_edges(m, node, (Trigger){0}, tg_xs_member(node->value, "always"));
  tg_xs_read_edges(m, node, (Trigger){.done = node}, tg_xs_member(node->value, "onDone"));
  tg_xs_read_actors(m, node);
  if (json_is_array(after.json))
    read_after_list(m, node, after);
  else
    read_after_object(m, node, after);
  if (json_is_array(on.json))
    read_on_list(m, node, on);
  else
    read_on_object(m, node, on);
}

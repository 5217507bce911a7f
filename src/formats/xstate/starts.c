/* Telling the host when an actor starts and stops. It starts only if its state is still active at
   the end of the macrostep. Most states are sure to be, and start theirs on entry.

   A fleeting state marks its actors as due, and raises a probe. If other events have been raised,
   the probe goes to the back of the queue again. Otherwise the macrostep is over, and the actors
   that are due start. */
#include "machine.h"

#define COLUMN(name) "`" name "`"
#define COPY(m, ...) copy(m, (throng_actions)THRONG_ACTIONS(__VA_ARGS__))

static throng_actions copy(Machine *m, throng_actions actions) {
  throng_action *items = throng_builder_allocate(m->builder, actions.count * sizeof *items);
  if (items) memcpy(items, actions.items, actions.count * sizeof *items);
  return (throng_actions){items, items ? actions.count : 0};
}

/* Can it follow another transition in one macrostep? */
static bool can_follow(const Machine *m, Trigger trigger) {
  if (trigger.is_wildcard) return json_object_size(m->raised) || (m->has_finals && !*trigger.event);
  return trigger.event ? tg_xs_look_up(m->raised, trigger.event) != 0 : !trigger.delay;
}

static void find_fleeting_states(Machine *m) {
  Node *root = m->root;
  root->is_fleeting = is_parallel(root) && root->can_finish;
  FOR_EACH_NODE(node, m) FOR_EACH_EDGE(edge, node) {
    if (edge->targets.count && can_follow(m, edge->trigger))
      tg_xs_widest_exit(edge)->is_fleeting = true;
  }
  for (Node *node = root + 1; node < m->end; node++)
    node->is_fleeting |=
        node->parent->is_fleeting || (node->parent == root && node->kind == THRONG_FINAL);
  root->is_fleeting |= root->can_finish;
}

static bool starts_late(const Node *node) { return node->is_fleeting && node->actor_count; }

static throng_action set(const char *column, const char *value, Value cause) {
  return (throng_action){THRONG_ASSIGN, .column = column, .expr = value, .where = where_is(cause)};
}

static throng_action tell_host(Machine *m, const char *news, const Actor *actor, const char *src) {
  throng_location where = where_is(actor->value);
  throng_param *field = throng_builder_allocate(m->builder, sizeof *field);
  if (field) *field = (throng_param){"src", src, where};
  return (throng_action){THRONG_SEND, .to_host = true, .event = JOIN(m->builder, news, actor->id),
                         .params = {field, field != NULL}, .where = where};
}

static const char *column_of(Machine *m, const Actor *actor) {
  return JOIN(m->builder, ACTOR_DUE, actor->id);
}

static throng_action start_if_due(Machine *m, const Actor *actor) {
  const char *column = column_of(m, actor), *due = tg_xs_quote(m->builder, column, '`');
  return (throng_action){
      THRONG_IF, .expr = due,
      .then = COPY(m, tell_host(m, ACTOR_START, actor, due), set(column, "null", actor->value)),
      .where = where_is(actor->value)};
}

static throng_action stop_unless_due(Machine *m, const Actor *actor, throng_action stop) {
  const char *column = column_of(m, actor);
  return (throng_action){THRONG_IF, .expr = tg_xs_quote(m->builder, column, '`'),
                         .then = COPY(m, set(column, "null", actor->value)),
                         .otherwise = COPY(m, stop), .where = stop.where};
}

/* Each has a number, since only the last one counts. */
static throng_actions probe(Machine *m, Value cause) {
  static const throng_param number = {"number", COLUMN(PROBES_SENT)};
  return COPY(m, set(PROBES_SENT, COLUMN(PROBES_SENT) " + 1", cause),
              {THRONG_RAISE, .event = PROBE, .params = {&number, 1}, .where = where_is(cause)});
}

static void add_column(Machine *m, const char *name, throng_type type, Value cause) {
  if (tg_xs_is_new_column(m, name))
    throng_add_column(m->builder, &(throng_column_desc){name, type, .where = where_is(cause)});
}

static void add_starts_and_stops(Machine *m, Node *node) {
  size_t count = node->actor_count;
  throng_action *starts = throng_builder_allocate(m->builder, 2 * count * sizeof *starts);
  if (!starts) return;
  throng_action *stops = starts + count;
  for (size_t i = 0; i < count; i++) {
    const Actor *actor = &node->actors[i];
    const char *src = tg_xs_quote(m->builder, actor->src, '\'');
    starts[i] = tell_host(m, ACTOR_START, actor, src);
    stops[i] = tell_host(m, ACTOR_STOP, actor, src);
    if (!node->is_fleeting) continue;
    starts[i] = set(column_of(m, actor), src, actor->value);
    stops[i] = stop_unless_due(m, actor, stops[i]);
    add_column(m, starts[i].column, THRONG_SYMBOL, actor->value);
  }
  node->entry = tg_xs_then(m, node->entry, (throng_actions){starts, count});
  if (node->is_fleeting) node->entry = tg_xs_then(m, node->entry, probe(m, node->actors->value));
  node->exit = tg_xs_then(m, node->exit, (throng_actions){stops, count});
}

static void note_raise(Machine *m, throng_actions *actions, bool raises, Value cause) {
  for (size_t i = 0; i < actions->count; i++) raises |= actions->items[i].kind == THRONG_RAISE;
  if (raises) *actions = tg_xs_then(m, *actions, COPY(m, set(HAS_RAISED, "true", cause)));
}

static void prepare_for_probes(Machine *m) {
  add_column(m, PROBES_SENT, THRONG_I32, m->root->value);
  add_column(m, HAS_RAISED, THRONG_BOOL, m->root->value);
  FOR_EACH_NODE(node, m) {
    note_raise(m, &node->entry, node->kind == THRONG_FINAL, node->value);
    note_raise(m, &node->exit, false, node->value);
    FOR_EACH_EDGE(edge, node) note_raise(m, &edge->actions, false, edge->value);
  }
}

void tg_xs_plan_starts(Machine *m) {
  if (!json_object_size(m->actor_ids)) return;
  find_fleeting_states(m);
  FOR_EACH_NODE(node, m) m->late_starts += starts_late(node) ? node->actor_count : 0;
  if (m->late_starts) prepare_for_probes(m);
  FOR_EACH_NODE(node, m) {
    if (node->actor_count) add_starts_and_stops(m, node);
  }
}

void tg_xs_add_late_starts(Machine *m) {
  if (!m->late_starts) return;
  throng_action *starts = throng_builder_allocate(m->builder, m->late_starts * sizeof *starts);
  if (!starts) return;
  throng_action *next = starts;
  FOR_EACH_NODE(node, m) FOR_EACH_ACTOR(actor, node) {
    if (starts_late(node)) *next++ = start_if_due(m, actor);
  }
  Value top = m->root->value;
  throng_action choice = {THRONG_IF, .expr = COLUMN(HAS_RAISED),
                          .then =
                              tg_xs_then(m, COPY(m, set(HAS_RAISED, "false", top)), probe(m, top)),
                          .otherwise = {starts, m->late_starts}, .where = where_is(top)};
  throng_add_transition(
      m->builder, &(throng_transition_desc){.event = "'" PROBE "'",
                                            .cond = "_event.data.number == " COLUMN(PROBES_SENT),
                                            .actions = {&choice, 1},
                                            .where = implied_by(top)});
}

/* In XState, `after` is a delayed event: a wildcard can catch it, and those due together come in
   the order sent. Where neither could matter it is a timer of the state, which costs less. */
#include "machine.h"

/* The machine's `delays` may give its first value. Otherwise it waits for the host to. */
static void add_delay_column(Machine *m, const char *name, Value user) {
  if (!tg_xs_is_new_column(m, name)) return;
  Value given = tg_xs_member(tg_xs_member(m->root->value, "delays"), name);
  if (given.json && !json_is_number(given.json)) tg_xs_expected(given, "milliseconds");
  const char *initial = json_is_number(given.json) ? tg_xs_constant(given) : "Infinity";
  throng_add_column(m->builder, &(throng_column_desc){.name = name,
                                                      .type = THRONG_F64,
                                                      .initial = initial,
                                                      .where = where_is(user)});
}

/* Such as "2s" or "PT2S". Taken for a name, it would wait for ever. */
static bool looks_like_a_duration(const char *text) {
  const char *digits = text + strspn(text, "PT");
  throng_time unused = 0;
  return throng_parse_duration(text, &unused) == THRONG_OK ||
         (*text == 'P' && *digits >= '0' && *digits <= '9' && strpbrk(digits, "DHMS"));
}

static bool provide_column(Machine *m, const char *name, Value user) {
  json_t *in_context = json_object_get(m->context, name);
  if (json_is_number(in_context)) return true;
  if (in_context) {
    REFUSE(user, TYPE, "the delay '%.200s' is read from the context, so it must be a number there",
           name);
    return false;
  }
  if (looks_like_a_duration(name) || after_prefix(name, "{{")) {
    REFUSE(user, SYNTAX, "'%.80s' is not a delay; write a number of milliseconds, or a name", name);
    return false;
  }
  add_delay_column(m, name, user);
  return true;
}

const char *tg_xs_delay_text(Value value) {
  return json_is_number(value.json) ? tg_xs_constant(value) : tg_xs_string(value);
}

Delay tg_xs_delay(Machine *m, const char *text, Value value) {
  Delay delay = {text, .where = where_is(value)};
  const char *duration = JOIN(m->builder, text + (*text == '-'), "ms");
  throng_time unused = 0;
  if (throng_parse_duration(duration, &unused) != THRONG_BAD_ARGUMENT)
    delay.duration = *text == '-' ? "0ms" : duration;
  else if (provide_column(m, text, value))
    delay.seconds = JOIN(m->builder, tg_xs_quote(m->builder, text, '`'), " / 1000");
  else
    delay.duration = "0ms";
  return delay;
}

static size_t own_listeners(const Node *node) {
  return (size_t)(node->delays != NULL) + node->hears_all;
}

/* Could another delay be running at the same time, or a wildcard be listening? */
static bool has_rivals(const Machine *m, const Node *node) {
  if (m->raises_later || node->listeners > 1) return true;
  for (const Delay *delay = node->delays; delay; delay = delay->next)
    if (delay->seconds && node->delays->next) return true;
  for (const Node *above = node->parent; above; above = above->parent)
    if (own_listeners(above) || (is_parallel(above) && above->listeners > 1)) return true;
  return false;
}

static void send_delays(Machine *m, Node *node) {
  size_t count = 0;
  for (const Delay *delay = node->delays; delay; delay = delay->next) count++;
  throng_action *sends = throng_builder_allocate(m->builder, 2 * count * sizeof *sends);
  if (!sends) return;
  throng_action *send = sends;
  for (Delay *delay = node->delays; delay; delay = delay->next, send++) {
    const char *event = delay->event =
        JOIN(m->builder, "xstate.after.", delay->key, ".", node->parent ? node->name : "(machine)");
    throng_add_event(m->builder, &(throng_event_desc){event, .local = true, .where = delay->where});
    *send = (throng_action){THRONG_SEND,
                            .event = event,
                            .id = event,
                            .delay = delay->duration,
                            .delay_expr = delay->seconds,
                            .where = delay->where};
    send[count] = (throng_action){THRONG_CANCEL, .id = event, .where = delay->where};
  }
  node->entry = tg_xs_then(m, node->entry, (throng_actions){sends, count});
  node->exit = tg_xs_then(m, node->exit, (throng_actions){sends + count, count});
}

void tg_xs_plan_delays(Machine *m) {
  for (Node *node = m->end - 1; node > m->root; node--) {
    node->listeners += own_listeners(node);
    node->parent->listeners += node->listeners;
  }
  FOR_EACH_NODE(node, m) {
    bool has_timers = node->parent && node->kind != THRONG_FINAL;
    if (node->delays && (!has_timers || has_rivals(m, node))) send_delays(m, node);
  }
}

/* Named actions, and the built-in ones that JSON can hold. */
#include "machine.h"

static Value assignment_of(Value call) {
  Value assignment = tg_xs_argument(call, WORDS("assignment"));
  return assignment.json ? assignment : tg_xs_member(call, "params");
}

static void read_assign(Machine *m, Value call, Actions *actions) {
  Value assignment = assignment_of(call);
  if (json_object_size(assignment.json))
    tg_xs_assign(m, assignment, actions);
  else
    REFUSE(assignment, UNSUPPORTED,
           "this assigns nothing, or JSON.stringify dropped its functions; give an 'assignment' of "
           "constants, make it a named action, or remove it");
}

static void read_delay(Machine *m, Value value, throng_action *send) {
  const char *text = tg_xs_delay_text(value);
  if (!text) return;
  Delay delay = tg_xs_delay(m, text, value);
  send->kind = THRONG_SEND;
  send->delay = delay.duration;
  send->delay_expr = delay.seconds;
  m->raises_later |= !send->to_host;
}

static void read_message(Machine *m, Value call, throng_action send, Actions *actions) {
  Value event = tg_xs_argument(call, WORDS("event"));
  send.event = tg_xs_type_of(event);
  if (!send.event) return;
  if (json_is_object(event.json)) send.params = tg_xs_payload(event, "type");
  send.id = tg_xs_string(tg_xs_argument(call, WORDS("id")));
  send.where = where_is(call);
  read_delay(m, tg_xs_argument(call, WORDS("delay")), &send);
  if (send.kind == THRONG_RAISE) tg_xs_store(m->builder, m->raised, send.event, 1);
  actions->items[actions->count++] = send;
}

static void read_raise(Machine *m, Value call, Actions *actions) {
  read_message(m, call, (throng_action){THRONG_RAISE}, actions);
}

static void read_emit(Machine *m, Value call, Actions *actions) {
  read_message(m, call, (throng_action){THRONG_SEND, .to_host = true}, actions);
}

/* XState 4's, which queues the event behind those that are raised. */
static void read_send(Machine *m, Value call, Actions *actions) {
  Value to = tg_xs_argument(call, WORDS("to"));
  const char *receiver = tg_xs_string(to);
  m->has_v4_keys = true;
  m->raises_later |= !receiver;
  if (receiver && !same(receiver, "#_parent"))
    REFUSE(to, UNSUPPORTED,
           "the host plays all other actors; omit 'to', or reach the host with \"#_parent\"");
  else
    read_message(m, call, (throng_action){THRONG_SEND, .to_host = receiver != NULL}, actions);
}

static void read_cancel(Machine *m, Value call, Actions *actions) {
  (void)m;
  const char *id = tg_xs_string(tg_xs_argument(call, WORDS("sendId", "id")));
  actions->items[actions->count++] =
      (throng_action){THRONG_CANCEL, .id = id, .where = where_is(call)};
}

static void read_log(Machine *m, Value call, Actions *actions) {
  (void)m;
  Value value = tg_xs_argument(call, WORDS("expr", "value", "message"));
  actions->items[actions->count++] = (throng_action){
      THRONG_LOG, .expr = is_given(value) ? tg_xs_constant(value) : NULL,
      .label = tg_xs_string(tg_xs_argument(call, WORDS("label"))), .where = where_is(call)};
}

static const struct {
  const char *type;
  void (*read)(Machine *m, Value call, Actions *actions);
  const char *keys[8];
} built_ins[] = {
    {"xstate.assign", read_assign, {"type", "params", "assignment"}},
    {"xstate.raise", read_raise, {"type", "params", "event", "delay", "id"}},
    {"xstate.emit", read_emit, {"type", "params", "event"}},
    {"xstate.sendParent", read_emit, {"type", "params", "event", "delay", "id"}},
    {"xstate.send", read_send, {"type", "params", "event", "delay", "id", "to"}},
    {"xstate.cancel", read_cancel, {"type", "params", "sendId", "id"}},
    {"xstate.log", read_log, {"type", "params", "expr", "value", "message", "label"}},
};

static void read_action(Machine *m, Value call, Actions *actions) {
  const char *type = tg_xs_type_of(call);
  if (!type) return;
  for (size_t i = 0; i < sizeof built_ins / sizeof *built_ins; i++) {
    if (!same(type, built_ins[i].type)) continue;
    if (json_is_object(call.json)) tg_xs_check_keys(call, built_ins[i].keys);
    if (built_ins[i].read != read_assign)
      tg_xs_check_keys(tg_xs_member(call, "params"), built_ins[i].keys + 2);
    built_ins[i].read(m, call, actions);
    return;
  }
  if (after_prefix(type, "xstate."))
    REFUSE(call, UNSUPPORTED, "the action '%.80s' is not supported; use a named action", type);
  else
    actions->items[actions->count++] =
        (throng_action){THRONG_CALL, .name = tg_xs_callee(m, call, type), .where = where_is(call)};
}

throng_actions tg_xs_actions(Machine *m, Value list) {
  size_t count = tg_xs_count(list), room = count;
  for (size_t i = 0; i < count; i++)
    room += tg_xs_count_members(assignment_of(tg_xs_item(list, i)).json);
  Actions actions = {throng_builder_allocate(m->builder, room * sizeof(throng_action))};
  for (size_t i = 0; actions.items && i < count; i++) read_action(m, tg_xs_item(list, i), &actions);
  return (throng_actions){actions.items, actions.count};
}

throng_actions tg_xs_then(Machine *m, throng_actions first, throng_actions second) {
  if (!first.count || !second.count) return first.count ? first : second;
  size_t count = first.count + second.count;
  throng_action *items = throng_builder_allocate(m->builder, count * sizeof *items);
  if (!items) return first;
  memcpy(items, first.items, first.count * sizeof *items);
  memcpy(items + first.count, second.items, second.count * sizeof *items);
  return (throng_actions){items, count};
}

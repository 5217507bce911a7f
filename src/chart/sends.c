/* From raise and send actions to ops. */
#include "chart/expression.h"

#include <string.h>

/* Why the action cannot be as described, or null. */
static const char *misfit(const throng_action *action) {
  bool delayed = action->delay || action->delay_expr;
  if (action->event && action->event_expr) return "has both a fixed event and a computed one";
  if (action->delay && action->delay_expr) return "has both a fixed delay and a computed one";
  if (action->to_host && action->to_expr) return "goes both to the host and to an agent";
  if (action->id_expr) return "cannot have a computed id";
  if (action->kind == THRONG_RAISE && (delayed || action->to_host || action->to_expr))
    return "is internal, so it has no delay or receiver";
  return NULL;
}

static Destination destination_of(const throng_action *action) {
  if (action->kind == THRONG_RAISE) return TO_INTERNAL;
  if (action->to_host) return TO_HOST;
  return action->to_expr ? TO_AGENT : TO_SELF;
}

static const char *field_hint(Compiler *c, const char *name, FieldDrafts fields) {
  throng_suggestion nearest = {.name = name};
  if (c->trial || !tg_may_hint(c->builder, name, fields.count)) return "";
  for (uint32_t i = 0; i < fields.count; i++) throng_suggest(&nearest, fields.items[i].name);
  return tg_hint(c, &nearest);
}

static void give_field(Compiler *c, EventDraft *event, const char *name, Operand value,
                       throng_location where, const Expr **values) {
  const FieldDraft *field = tg_mention_field(c, &event->fields, !event->declared, name);
  if (!field) {
    tg_fail(c, THRONG_PROBLEM_UNKNOWN, where, "the event '%s' has no field '%s'%s", event->name,
            name, field_hint(c, name, event->fields));
    return;
  }
  const Expr **slot = &values[field - event->fields.items];
  if (*slot) tg_fail(c, THRONG_PROBLEM_DUPLICATE, where, "the field '%s' is given twice", name);
  *slot = tg_assignable(c, value, field->variable, name, where);
}

/* A read that came before this send took the vector for a number. */
static void forget_field(Compiler *c, EventDraft *event, const char *name) {
  FieldDraft *field = (FieldDraft *)tg_mention_field(c, &event->fields, false, name);
  if (!field || event->declared || !c->trial) return;
  memmove(field, field + 1,
          (size_t)(event->fields.items + --event->fields.count - field) * sizeof *field);
}

/* Gives the event's fields their values. `values` has room for each param and declared field. */
static void translate_params(Compiler *c, throng_params params, Scope scope, EventDraft *event,
                             const Expr **values) {
  throng_location outer = scope.where;
  for (size_t i = 0; i < params.count; i++) {
    const throng_param *param = &params.items[i];
    scope.where = place_or(param->where, outer);
    if (!tg_check_variable(c, "field", param->name, THRONG_INFERRED, scope.where)) continue;
    Operand value = tg_parse(c, param->expr ? param->expr : "", scope);
    if (is_vector(value))
      forget_field(c, event, param->name);
    else
      give_field(c, event, param->name, value, scope.where, values);
    for (uint32_t axis = 0; axis < dimensions_of(value.expr->type); axis++)
      give_field(c, event, tg_component_name(c, param->name, axis),
                 (Operand){.expr = value.expr->operands[axis]}, scope.where, values);
  }
}

/* A computed name is most often one of the chart's strings. The host or another chart may get it,
   so each of those must be an event here that can carry the fields. */
static void offer_fields_to_strings(Compiler *c, FieldDrafts fields) {
  const Map *strings = &c->chart->symbols;
  tg_spend(&c->scratch, strings->capacity);
  for (size_t i = 0; i < strings->capacity; i++) {
    const char *name = strings->entries[i].pointer;
    if (is_blank(name) || strlen(name) > MAX_NAME) continue;
    throng_event id = tg_mention_event(c, name, strlen(name));
    EventDraft *event = &c->events.items[id];
    uint32_t known = event->fields.count;
    for (uint32_t f = 0; f < fields.count; f++)
      tg_mention_field(c, &event->fields, !event->declared, fields.items[f].name);
    c->learned |= event->fields.count > known;
  }
}

/* The name may turn out to be any event's, so the fields hint at the types of them all. */
static void hint_at_types(Compiler *c, FieldDrafts fields) {
  for (const FieldDraft *sent = fields.items; fields.count && sent < fields.items + fields.count;
       sent++) {
    for (throng_event id = 1; sent->variable->type && id < c->events.count; id++) {
      const FieldDraft *field = tg_mention_field(c, &c->events.items[id].fields, false, sent->name);
      if (field) tg_suggest_type(&field->variable->compared, sent->variable->type);
    }
  }
}

static EventDraft *computed_event(Compiler *c, const throng_action *action) {
  MapEntry *entry = tg_map_entry(&c->scratch, &c->computed_events, &action, sizeof action);
  if (!entry->pointer)
    entry->pointer = tg_arena_copy(&c->scratch, &(EventDraft){.name = "a computed event"}, 1,
                                   sizeof(EventDraft));
  return (EventDraft *)entry->pointer;
}

static void translate_payload(Compiler *c, const throng_action *action, Scope scope, Send *send) {
  EventDraft *event = send->name ? computed_event(c, action) : &c->events.items[send->event];
  const Expr *values[MAX_PAYLOAD + 1] = {0};
  uint32_t known = event->fields.count;
  translate_params(c, action->params, scope, event, values);
  send->values = tg_share(&c->pool, values, event->fields.count * sizeof(const Expr *));
  if (!send->name) {
    c->learned |= event->fields.count > known;
    send->layout = send->event <= c->chart->about.events ? &c->chart->events[send->event] : NULL;
    return;
  }
  throng_event_info layout = tg_lay_out_payload(c, event->name, event->fields);
  send->layout = tg_arena_copy(c->pool.arena, &layout, 1, sizeof layout);
  if (send->destination >= TO_HOST) offer_fields_to_strings(c, event->fields);
  hint_at_types(c, event->fields);
}

static void translate_delay(Compiler *c, const throng_action *action, Scope scope, Send *send) {
  if (action->delay) tg_read_duration(c, action->delay, scope.where, &send->fixed_delay);
  if (!action->delay_expr) return;
  Operand delay = tg_parse_delay(c, action->delay_expr, scope);
  if (delay.expr->type == THRONG_SYMBOL && delay.expr->kind == EXPR_CONSTANT) {
    const MapEntry *text = tg_map_find(&c->chart->symbols, &delay.expr->value, sizeof(Value));
    tg_read_duration(c, text ? text->pointer : "", scope.where, &send->fixed_delay);
    return;
  }
  Variable wanted = {.type = is_number(delay.expr->type) ? THRONG_F64 : THRONG_SYMBOL};
  delay.untyped = NULL; /* either type would do, so this use settles nothing */
  send->delay = tg_assignable(c, delay, &wanted, "delayexpr", scope.where);
}

static throng_event fixed_event(Compiler *c, const char *name, Scope scope) {
  Slice full = tg_event_named(c, scope.subchart, (Slice){name, strlen(name)});
  return tg_mention_event(c, full.start, full.length);
}

/* Nothing could tell that it was raised. */
static bool goes_unheard(const Compiler *c, const Send *send) {
  return send->destination == TO_INTERNAL && !send->name && !c->chart->polls_event &&
         !c->chart->about.callees && !(send->layout && send->layout->handled);
}

void tg_translate_send(Compiler *c, const throng_action *action, Scope scope, Ops *ops) {
  tg_spend(&c->scratch, 200);
  Send send = {.destination = destination_of(action), .id = throng_symbol_of(action->id)};
  const char *reason = misfit(action);
  if (send.id) send.id ^= tg_id_salt(c, scope);
  if (reason) tg_fail(c, THRONG_PROBLEM_STRUCTURE, scope.where, "the message %s", reason);
  if (action->event_expr)
    send.name = tg_parse_as(c, action->event_expr, scope, THRONG_SYMBOL, "eventexpr");
  else if (tg_check_event_name(c, action->event, scope.where))
    send.event = fixed_event(c, action->event, scope);
  else
    return;
  if (action->to_expr)
    send.receiver = tg_parse_as(c, action->to_expr, scope, THRONG_AGENT, "targetexpr");
  translate_payload(c, action, scope, &send);
  translate_delay(c, action, scope, &send);
  if (goes_unheard(c, &send) && !scope.updating) return;

  if (send.destination == TO_SELF || send.delay || send.fixed_delay) tg_add_sends_slot(c);
  c->chart->repeats_instants |= send.destination == TO_SELF;

  const Send *shared = tg_share(&c->pool, &send, sizeof send);
  PUSH(&c->scratch, *ops, (Op){.kind = DO_SEND, .send = shared});
}

/* Gives each state and transition its guards and programs. */
#include "chart/expression.h"

#include <string.h>

Scope tg_scope_of(const Compiler *c, throng_state state) {
  return (Scope){.where = c->states[state].where,
                 .place = IN_ACTION,
                 .state = state,
                 .subchart = state ? state_part(c->builder, state)->subchart : 0};
}

/* An agent's random stream starts from its handle. */
static const Program *reset_data(Compiler *c, throng_state id) {
  Ops ops = {0};
  if (id == ROOT && c->chart->stream_store) {
    const Expr *self = tg_parse(c, "_self", tg_scope_of(c, ROOT)).expr;
    PUSH(&c->scratch, ops, (Op){.kind = DO_ASSIGN, .store = c->chart->stream_store, .expr = self});
  }
  tg_reset_locals(c, id, &ops);
  return tg_program(&c->pool, ops.items, ops.count);
}

static void translate_state(Compiler *c, throng_state id) {
  const throng_state_desc *desc = &c->states[id];
  State *state = &c->chart->states[id];
  static const Ids no_events = {0};
  Scope scope = tg_scope_of(c, id), in_update = scope;
  in_update.events = &no_events;
  in_update.updating = true;
  state->on_reset = reset_data(c, id);
  state->on_update = tg_translate_actions(c, desc->on_update, in_update);
  state->on_entry = tg_translate_actions(c, desc->on_entry, scope);
  state->on_exit = tg_translate_actions(c, desc->on_exit, scope);
  state->on_initial = tg_translate_actions(c, desc->initial_actions, scope);
  if (desc->kind != THRONG_FINAL) return;
  Ops ops = {0};
  append_program(&c->scratch, &ops, state->on_entry);
  tg_announce_final(c, id, &ops);
  state->on_entry = tg_program(&c->pool, ops.items, ops.count);
}

/* If the timer is not running, keeps the message and starts it. */
static const Program *start_by_message(Compiler *c, const Timer *timer) {
  const throng_chart *chart = c->chart;
  const Slot *slot = &chart->slots.items[timer->slot];
  Op start[] = {copy_store(slot->held_payload, chart->payload_store),
                copy_store(slot->held_event, chart->event_store), arm_timer(timer)};
  const Expr *idle = tg_combine(&c->pool, OP_EQUAL, tg_load(&c->pool, slot->store, THRONG_U32),
                                tg_u32(&c->pool, DEADLINE_NONE));
  Op once = {.kind = DO_IF, .expr = idle, .body = tg_program(&c->pool, start, LENGTH(start))};
  return tg_program(&c->pool, &once, 1);
}

static const Program *restore_message(Compiler *c, const Timer *timer) {
  const Slot *slot = &c->chart->slots.items[timer->slot];
  Op restore[] = {copy_store(c->chart->payload_store, slot->held_payload),
                  copy_store(c->chart->event_store, slot->held_event)};
  return tg_program(&c->pool, restore, LENGTH(restore));
}

typedef struct {
  const Expr *draw;
  uint32_t weights;
} WeightedChoice;

/* The draw of the weighted choice that the transition belongs to. */
static const Expr *draw_for(Compiler *c, const Transition *transition, const char *events,
                            throng_location where) {
  uint64_t key[] = {transition->source, transition->cause,
                    transition->cause == ON_TIMER ? transition->timer : throng_symbol_of(events)};
  MapEntry *entry = tg_map_entry(&c->scratch, &c->choices, key, sizeof key);
  if (!entry->pointer) entry->pointer = NEW(&c->scratch, WeightedChoice, 1);
  WeightedChoice *choice = (WeightedChoice *)entry->pointer;
  if (!choice->draw) choice->draw = tg_draw(c);
  if (choice->weights++ == MAX_WEIGHTS_OF_A_CHOICE)
    tg_fail(c, THRONG_PROBLEM_LIMIT, where, "a choice has more than %d weighted transitions",
            MAX_WEIGHTS_OF_A_CHOICE);
  return choice->draw;
}

static void translate_guard(Compiler *c, Transition *transition, const throng_transition_desc *desc,
                            Scope scope) {
  bool eventless = transition->cause == ON_NOTHING;
  scope.place = eventless ? IN_EVENTLESS_GUARD : IN_GUARD;
  transition->guard = is_blank(desc->cond) ? NULL : tg_parse_condition(c, desc->cond, scope);
  if (!is_blank(desc->weight)) {
    transition->weight = tg_parse_as(c, desc->weight, scope, THRONG_F64, "weight");
    transition->draw = draw_for(c, transition, eventless ? NULL : desc->event, desc->where);
  }
  Region *region = &c->chart->regions.items[c->chart->states[transition->source].region];
  const Expr *read[] = {transition->guard, transition->weight};
  for (size_t i = 0; eventless && i < LENGTH(read); i++) {
    region->columns |= read[i] ? read[i]->columns : 0;
    region->calls_host |= read[i] && read[i]->traits & CALLS_HOST;
  }
}

static void translate_delayed(Compiler *c, Transition *transition,
                              const throng_transition_desc *desc, Scope scope) {
  Timer *timer = &c->chart->states[transition->source].timers.items[transition->timer];
  bool starts_here = transition->starts_timer || !timer->waits_for_message;
  if (starts_here) translate_guard(c, transition, desc, scope);
  if (starts_here && desc->after_expr) {
    if (!transition->starts_timer) scope.events = NULL; /* whatever entered the source */
    timer->delay_expr = tg_parse_as(c, desc->after_expr, scope, THRONG_F64, "afterexpr");
  }
  if (timer->waits_for_message)
    transition->prelude = starts_here ? start_by_message(c, timer) : restore_message(c, timer);
  const Expr *due =
      tg_combine(&c->pool, OP_BIT_AND, tg_load(&c->pool, c->chart->due_store, THRONG_U32),
                 tg_u32(&c->pool, 1U << transition->timer));
  transition->due = tg_cast(&c->pool, due, THRONG_BOOL);
}

static void translate_transition(Compiler *c, Transition *transition, const TransitionPart *part) {
  const throng_transition_desc *desc = &part->desc;
  Scope scope = {
      .where = desc->where, .place = IN_ACTION, .state = desc->source, .subchart = part->subchart};
  if (transition->cause != ON_NOTHING) scope.events = &transition->events;
  if (desc->after || desc->after_expr)
    translate_delayed(c, transition, desc, scope);
  else
    translate_guard(c, transition, desc, scope);
  if (!transition->starts_timer)
    transition->actions = tg_translate_actions(c, desc->actions, scope);
}

void tg_translate_chart(Compiler *c) {
  throng_chart *chart = c->chart;
  c->draws = 0;
  c->choices = c->field_reads = c->final_tests = (Map){0};
  tg_spend(&c->scratch, UINT64_C(100) * (chart->about.states + chart->transitions.count));
  for (throng_state id = ROOT; id <= chart->about.states; id++) translate_state(c, id);
  tg_translate_components(c);
  for (uint32_t i = 0; i < chart->transitions.count; i++)
    translate_transition(c, &chart->transitions.items[i], c->transitions.items[i]);
}

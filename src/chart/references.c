/* What names in an expression refer to: columns, constants and states. */
#include "base/symbols.h"
#include "chart/expression.h"

#include <math.h>
#include <string.h>

static bool is_among(const char *name, const char *words) {
  for (Slice word; tg_next_word(&words, &word);)
    if (tg_slice_is(word, name)) return true;
  return false;
}

bool tg_is_reserved(const char *name) {
  return is_among(name, "true false null NaN Infinity Math In _event _self _dt");
}

static Operand column(Parser *p, throng_column id) {
  Variable *variable = &p->c->columns[id];
  throng_type type = type_of(variable);
  Operand parts[3];
  for (uint32_t i = 0; i < dimensions_of(type); i++) parts[i] = column(p, id + 1 + i);
  if (dimensions_of(type)) return tg_vector(p, parts, dimensions_of(type));
  if (p->scope.place == IN_INITIAL_VALUE)
    return (Operand){.expr = tg_constant(p->pool, type, p->c->chart->stores.items[id].initial)};
  Expr load = {.kind = EXPR_LOAD, .type = type, .store = id, .columns = column_bit(id)};
  return (Operand){tg_expr(p->pool, load), .untyped = variable->type ? NULL : variable};
}

static Operand step_value(Parser *p, const char *name) {
  if (p->scope.place == IN_INITIAL_VALUE)
    return tg_reject(p, THRONG_PROBLEM_STRUCTURE, "an initial value cannot depend on %s", name);
  if (!strcmp(name, "_self"))
    return (Operand){.expr = tg_expr(p->pool, (Expr){.kind = EXPR_SELF, .type = THRONG_AGENT})};
  return (Operand){
      tg_expr(p->pool, (Expr){.kind = EXPR_DT, .type = THRONG_F64, .traits = READS_WORLD}),
      .adapts = true};
}

static Operand unknown_column(Parser *p, const char *name) {
  const throng_chart *chart = p->c->chart;
  p->failed |= tg_is_lost_column(p->c, p->scope, name);
  throng_state owner = chart->columns[throng_find_column(chart, name)].local_to;
  if (owner)
    return tg_reject(p, THRONG_PROBLEM_UNKNOWN,
                     "'%s' is local, so only code within '%s' can read it", name,
                     chart->states[owner].about.name);
  return tg_reject(p, THRONG_PROBLEM_UNKNOWN, "no %scolumn is called '%s'%s",
                   p->scope.place == IN_INITIAL_VALUE ? "earlier " : "", name,
                   tg_hint_among(p->c, name, &chart->column_ids));
}

Operand tg_named_value(Parser *p, const char *name) {
  for (const char *member = tg_accept_member(p); *member; member = tg_accept_member(p)) {
    if (++p->size > MAX_OPERANDS)
      return tg_reject(p, THRONG_PROBLEM_LIMIT, "a name has too many dots");
    name = tg_arena_join(&p->c->scratch, name, member);
  }
  throng_column id = tg_column_named(p->c, p->scope, name);
  if (id) return column(p, id);
  if (is_among(name, "_self _dt")) return step_value(p, name);
  if (is_among(name, "true false"))
    return (Operand){.expr = tg_constant(p->pool, THRONG_BOOL, (Value){.bits = *name == 't'})};
  if (!strcmp(name, "NaN")) return tg_literal(p, NAN);
  if (!strcmp(name, "Infinity")) return tg_literal(p, INFINITY);
  if (!strcmp(name, "_name")) return tg_string(p, p->c->chart->about.name);
  if (is_among(name, "null undefined"))
    return (Operand){tg_literal(p, 0).expr, .is_literal = true, .is_null = true};
  if (!strcmp(name, "_sessionid"))
    return tg_reject(p, THRONG_PROBLEM_UNSUPPORTED, "an agent has no _sessionid: use _self");
  if (is_among(name, "typeof new function this _ioprocessors _x"))
    return tg_reject(p, THRONG_PROBLEM_UNSUPPORTED,
                     "'%s' needs a script engine: use a column, which starts at 0", name);
  return unknown_column(p, name);
}

Operand tg_string(Parser *p, const char *text) {
  throng_chart *chart = p->c->chart;
  Value symbol = {remember_symbol(&chart->arena, &chart->symbols, text)};
  return (Operand){.expr = tg_constant(p->pool, THRONG_SYMBOL, symbol)};
}

static void note_state_read(throng_chart *chart, const State *state, Scope scope) {
  tg_spend(&chart->arena, UINT64_C(4) * state->depth);
  if (scope.place == IN_ACTION || scope.place == IN_LOG)
    chart->regions.items[state->region].observed = true;
  if (scope.place != IN_EVENTLESS_GUARD) return;
  while (state != &chart->states[ROOT]) {
    chart->states[state->about.parent].watchers |= region_bit(chart->states[scope.state].region);
    state = parent_of(chart, state);
  }
}

const Expr *tg_in_state(Compiler *c, throng_state state, Scope scope) {
  if (is_history(&c->chart->states[state])) return tg_constant(&c->pool, THRONG_BOOL, (Value){0});
  note_state_read(c->chart, &c->chart->states[state], scope);
  return tg_expr(&c->pool, (Expr){.kind = EXPR_IN, .type = THRONG_BOOL, .state = state});
}

Operand tg_state_test(Parser *p, const char *name) {
  if (p->scope.place == IN_INITIAL_VALUE)
    return tg_reject(p, THRONG_PROBLEM_STRUCTURE, "an initial value cannot depend on a state");
  throng_state state = tg_state_named(p->c, p->scope.subchart, (Slice){name, strlen(name)});
  p->failed |= !state && tg_is_excused(p->c->builder, name);
  if (!state)
    return tg_reject(p, THRONG_PROBLEM_UNKNOWN, "no state is called '%s'%s", name,
                     tg_hint_among(p->c, name, &p->c->chart->state_ids));
  return (Operand){.expr = tg_in_state(p->c, state, p->scope)};
}

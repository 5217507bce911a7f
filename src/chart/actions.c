/* From actions to programs. */
#include "base/symbols.h"
#include "chart/expression.h"

#include <string.h>

typedef LIST(const Expr *) Exprs;

static bool require(Compiler *c, const char *text, Scope scope, const char *complaint) {
  if (is_blank(text)) tg_fail(c, THRONG_PROBLEM_STRUCTURE, scope.where, "%s", complaint);
  return !is_blank(text);
}

static const Expr *symbol_constant(Compiler *c, const char *text) {
  Value symbol = {remember_symbol(&c->chart->arena, &c->chart->symbols, text)};
  return tg_constant(&c->pool, THRONG_SYMBOL, symbol);
}

static void translate_assign(Compiler *c, const throng_action *action, Scope scope, Ops *ops) {
  throng_column id = tg_writable_column(c, action->column, scope);
  if (!require(c, action->expr, scope, "the assignment has no value")) return;
  Operand value = tg_parse(c, action->expr, scope);
  if (id) tg_assign(c, id, value, scope, ops);
}

static void translate_call(Compiler *c, const throng_action *action, Scope scope, Ops *ops) {
  if (!require(c, action->name, scope, "the call has no name")) return;
  Op call = call_hook(tg_callee_named(c, action->name, false, scope.where), scope.state, 0);
  PUSH(&c->scratch, *ops, call);
}

static void translate_despawn(Compiler *c, const throng_action *action, Scope scope, Ops *ops) {
  const char *text = is_blank(action->expr) ? "_self" : action->expr;
  const Expr *agent = tg_parse_as(c, text, scope, THRONG_AGENT, "the agent to despawn");
  c->chart->reaches_others |= agent->kind != EXPR_SELF;
  PUSH(&c->scratch, *ops, (Op){.kind = DO_DESPAWN, .expr = agent});
}

static void translate_if(Compiler *c, const throng_action *action, Scope scope, Ops *ops) {
  if (!require(c, action->expr, scope, "the if has no condition")) return;
  Op op = {.kind = DO_IF, .expr = tg_parse_condition(c, action->expr, scope)};
  op.body = tg_translate_actions(c, action->then, scope);
  op.otherwise = tg_translate_actions(c, action->otherwise, scope);
  if (op.body || op.otherwise) PUSH(&c->scratch, *ops, op);
}

static void add_log_parts(Compiler *c, const Expr *expr, Exprs *parts) {
  if (expr->kind == EXPR_JOIN) {
    add_log_parts(c, expr->operands[0], parts);
    add_log_parts(c, expr->operands[1], parts);
  } else if (expr->kind == EXPR_VECTOR) {
    for (uint32_t i = 0; i < dimensions_of(expr->type); i++) {
      add_log_parts(c, symbol_constant(c, i ? ", " : "("), parts);
      add_log_parts(c, expr->operands[i], parts);
    }
    add_log_parts(c, symbol_constant(c, ")"), parts);
  } else {
    PUSH(&c->scratch, *parts, expr);
  }
}

static void translate_log(Compiler *c, const throng_action *action, Scope scope, Ops *ops) {
  Exprs parts = {0};
  bool labelled = !is_blank(action->label);
  scope.place = IN_LOG;
  if (labelled) add_log_parts(c, symbol_constant(c, action->label), &parts);
  if (!is_blank(action->expr)) {
    if (labelled) add_log_parts(c, symbol_constant(c, ": "), &parts);
    add_log_parts(c, tg_parse(c, action->expr, scope).expr, &parts);
  }
  const Expr *const *shared = tg_share(&c->pool, parts.items, parts.count * sizeof(const Expr *));
  PUSH(&c->scratch, *ops, (Op){.kind = DO_LOG, .parts = shared, .index = parts.count});
}

static void translate_cancel(Compiler *c, const throng_action *action, Scope scope, Ops *ops) {
  if (is_blank(action->id) == is_blank(action->id_expr)) {
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, scope.where,
            "a cancel needs either a fixed id or a computed one");
    return;
  }
  const Expr *id = is_blank(action->id)
                       ? tg_parse_as(c, action->id_expr, scope, THRONG_SYMBOL, "sendidexpr")
                       : symbol_constant(c, action->id);
  if (c->chart->sends_store)
    PUSH(&c->scratch, *ops,
         (Op){.kind = DO_CANCEL_SENDS, .expr = id, .value.bits = tg_id_salt(c, scope)});
}

const Program *tg_translate_actions(Compiler *c, throng_actions actions, Scope scope) {
  Ops ops = {0};
  throng_location outer = scope.where;
  for (size_t i = 0; i < actions.count; i++) {
    const throng_action *action = &actions.items[i];
    scope.where = place_or(action->where, outer);
    switch (action->kind) {
    case THRONG_ASSIGN: translate_assign(c, action, scope, &ops); break;
    case THRONG_RAISE:
    case THRONG_SEND: tg_translate_send(c, action, scope, &ops); break;
    case THRONG_CANCEL: translate_cancel(c, action, scope, &ops); break;
    case THRONG_IF: translate_if(c, action, scope, &ops); break;
    case THRONG_LOG: translate_log(c, action, scope, &ops); break;
    case THRONG_CALL: translate_call(c, action, scope, &ops); break;
    case THRONG_DESPAWN: translate_despawn(c, action, scope, &ops); break;
    default: tg_fail(c, THRONG_PROBLEM_STRUCTURE, scope.where, "an action has an unknown kind");
    }
  }
  return tg_program(&c->pool, ops.items, ops.count);
}

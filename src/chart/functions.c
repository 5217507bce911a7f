/* Calls in expressions, other than In() and those of Math: built-in functions, and the host's
 * guards. */
#include "chart/expression.h"

#include <string.h>

const Expr *tg_draw(Compiler *c) {
  throng_chart *chart = c->chart;
  if (!chart->stream_store) {
    chart->stream_store = tg_add_store(c, sizeof(uint64_t), 0);
    c->learned = true;
  }
  return tg_expr(&c->pool, (Expr){.kind = EXPR_RANDOM,
                                  .type = THRONG_F64,
                                  .store = chart->stream_store,
                                  .offset = ++c->draws});
}

static Operand call_random(Parser *p, const Operand *arguments) {
  (void)arguments;
  Expr draw = *tg_draw(p->c);
  draw.traits = READS_WORLD;
  tg_note_event_dependence(p);
  return (Operand){.expr = tg_expr(p->pool, draw)};
}

static Operand call_alive(Parser *p, const Operand *arguments) {
  p->c->chart->reaches_others = true;
  Variable agent = {.type = THRONG_AGENT};
  Expr test = {.kind = EXPR_ALIVE,
               .type = THRONG_BOOL,
               .traits = READS_WORLD,
               .operands = {tg_assignable(p->c, arguments[0], &agent, "the argument of alive()",
                                          p->scope.where)}};
  return (Operand){.expr = tg_expr(p->pool, test)};
}

static Operand call_vec2(Parser *p, const Operand *arguments) { return tg_vector(p, arguments, 2); }
static Operand call_vec3(Parser *p, const Operand *arguments) { return tg_vector(p, arguments, 3); }

static Operand call_dot(Parser *p, const Operand *arguments) {
  return tg_dot(p, arguments[0], arguments[1]);
}

static Operand call_length(Parser *p, const Operand *arguments) {
  return tg_function(p, OP_SQRT, tg_dot(p, arguments[0], arguments[0]));
}

static Operand call_distance(Parser *p, const Operand *arguments) {
  Operand offset = tg_arithmetic(p, OP_SUBTRACT, arguments[0], arguments[1]);
  return call_length(p, &offset);
}

/* A length of 0 is replaced by 1, which leaves the zeros as they are. */
static Operand call_normalize(Parser *p, const Operand *arguments) {
  return tg_arithmetic(p, OP_DIVIDE, arguments[0],
                       tg_logic(p, OP_OR, call_length(p, arguments), tg_literal(p, 1)));
}

typedef struct {
  const char *name;
  Operand (*call)(Parser *p, const Operand *arguments);
  uint32_t arity;
  bool is_pure;
} Function;

static const Function functions[] = {
    {"random", call_random, 0, false},    {"alive", call_alive, 1, false},
    {"vec2", call_vec2, 2, true},         {"vec3", call_vec3, 3, true},
    {"dot", call_dot, 2, true},           {"length", call_length, 1, true},
    {"distance", call_distance, 2, true}, {"normalize", call_normalize, 1, true},
};

static Operand reject_in_initial_value(Parser *p, const char *name) {
  return tg_reject(
      p, THRONG_PROBLEM_STRUCTURE,
      "an initial value cannot call %s(): assign it on entry, or make the column local", name);
}

static Operand call_built_in(Parser *p, const Function *function) {
  Operand arguments[3];
  if (!function->is_pure && p->scope.place == IN_INITIAL_VALUE)
    return reject_in_initial_value(p, function->name);
  for (uint32_t i = 0; i < function->arity; i++) {
    if (i) tg_expect(p, ",");
    arguments[i] = tg_parse_expression(p);
  }
  tg_expect(p, ")");
  return function->call(p, arguments);
}

Operand tg_call_guard(Parser *p, const char *name) {
  if (p->scope.place == IN_INITIAL_VALUE) return reject_in_initial_value(p, name);
  tg_note_event_dependence(p);
  Expr call = {.kind = EXPR_CALL,
               .type = THRONG_BOOL,
               .store = tg_callee_named(p->c, name, true, p->scope.where),
               .state = p->scope.state,
               .columns = UINT64_MAX,
               .traits = CALLS_HOST};
  return (Operand){.expr = tg_expr(p->pool, call)};
}

Operand tg_call(Parser *p, const char *name) {
  throng_suggestion nearest = {.name = name};
  for (size_t i = 0; i < LENGTH(functions); i++) {
    if (!strcmp(name, functions[i].name)) return call_built_in(p, &functions[i]);
    throng_suggest(&nearest, functions[i].name);
  }
  if (tg_accept(p, ")")) return tg_call_guard(p, name);
  return tg_reject(p, THRONG_PROBLEM_UNKNOWN,
                   "there is no function '%s', and a guard of the host's takes no arguments%s",
                   name, tg_hint(p->c, &nearest));
}

/* The grammar of expressions, by precedence climbing. */
#include "chart/expression.h"

#include <string.h>

enum { SWAPPED = 1, NEGATED = 2, UNSIGNED = 4, FROM_THE_RIGHT = 8 };
enum { PRECEDENCE_OF_SUMS = 9 };

typedef struct {
  const char *mark;
  Operand (*combine)(Parser *, Operator, Operand, Operand);
  Operator operation;
  unsigned precedence, flags;
} Infix;

static const Infix infixes[] = {
    {"||", tg_logic, OP_OR, 1, 0},
    {"&&", tg_logic, OP_AND, 2, 0},
    {"|", tg_bitwise, OP_BIT_OR, 3, 0},
    {"^", tg_bitwise, OP_BIT_XOR, 4, 0},
    {"&", tg_bitwise, OP_BIT_AND, 5, 0},
    {"==", tg_comparison, OP_EQUAL, 6, 0},
    {"===", tg_comparison, OP_EQUAL, 6, 0},
    {"!=", tg_comparison, OP_EQUAL, 6, NEGATED},
    {"!==", tg_comparison, OP_EQUAL, 6, NEGATED},
    {"<", tg_comparison, OP_LESS, 7, 0},
    {">", tg_comparison, OP_LESS, 7, SWAPPED},
    {"<=", tg_comparison, OP_LESS_OR_EQUAL, 7, 0},
    {">=", tg_comparison, OP_LESS_OR_EQUAL, 7, SWAPPED},
    {"<<", tg_bitwise, OP_SHIFT_LEFT, 8, 0},
    {">>", tg_bitwise, OP_SHIFT_RIGHT, 8, 0},
    {">>>", tg_bitwise, OP_SHIFT_RIGHT, 8, UNSIGNED},
    {"+", tg_arithmetic, OP_ADD, PRECEDENCE_OF_SUMS, 0},
    {"-", tg_arithmetic, OP_SUBTRACT, PRECEDENCE_OF_SUMS, 0},
    {"*", tg_arithmetic, OP_MULTIPLY, 10, 0},
    {"/", tg_arithmetic, OP_DIVIDE, 10, 0},
    {"%", tg_arithmetic, OP_REMAINDER, 10, 0},
    {"**", tg_power, OP_POWER, 11, FROM_THE_RIGHT},
};

static const struct {
  const char *name;
  Operator operation; /* 0 for a constant */
  double value;
} math_members[] = {
    {"abs", OP_ABS, 0},     {"min", OP_MIN, 0},          {"max", OP_MAX, 0},
    {"floor", OP_FLOOR, 0}, {"ceil", OP_CEIL, 0},        {"round", OP_ROUND, 0},
    {"trunc", OP_TRUNC, 0}, {"sign", OP_SIGN, 0},        {"sqrt", OP_SQRT, 0},
    {"pow", OP_POWER, 0},   {"E", 0, 2.718281828459045}, {"PI", 0, 3.141592653589793},
};

static Operand parse_math_call(Parser *p, Operator operation) {
  tg_expect(p, "(");
  Operand result = tg_parse_expression(p);
  if (operation == OP_POWER) {
    tg_expect(p, ",");
    result = tg_power(p, operation, result, tg_parse_expression(p));
  } else if (operation == OP_MIN || operation == OP_MAX) {
    while (tg_accept(p, ",")) result = tg_arithmetic(p, operation, result, tg_parse_expression(p));
  } else {
    result = tg_function(p, operation, result);
  }
  tg_expect(p, ")");
  return result;
}

static Operand parse_math(Parser *p) {
  tg_expect(p, ".");
  if (p->token.kind != TOKEN_NAME) return tg_unexpected(p, "a function");
  throng_suggestion nearest = {.name = p->token.string};
  tg_advance(p);
  if (!strcmp(nearest.name, "random") && tg_accept(p, "(")) return tg_call(p, nearest.name);
  for (size_t i = 0; i < LENGTH(math_members); i++) {
    throng_suggest(&nearest, math_members[i].name);
    if (strcmp(nearest.name, math_members[i].name) != 0) continue;
    return math_members[i].operation ? parse_math_call(p, math_members[i].operation)
                                     : tg_literal(p, math_members[i].value);
  }
  return tg_reject(p, THRONG_PROBLEM_UNKNOWN,
                   "Math has abs, min, max, floor, ceil, round, trunc, sign, sqrt, pow and random, "
                   "but no '%s'%s",
                   nearest.name, tg_hint(p->c, &nearest));
}

/* SCXML's null data model, which is Qt's default, writes the name with no quotes. */
static Operand parse_in(Parser *p) {
  tg_expect(p, "(");
  const char *name = p->token.string;
  bool is_bare = p->token.kind == TOKEN_NAME && !tg_column_named(p->c, p->scope, name);
  if (!is_bare && p->token.kind != TOKEN_STRING)
    return tg_unexpected(p, "a state's name in quotes");
  tg_advance(p);
  tg_expect(p, ")");
  return tg_state_test(p, name);
}

static Operand parse_name(Parser *p, const char *name) {
  if (!strcmp(name, "Math")) return parse_math(p);
  if (!strcmp(name, "In")) return parse_in(p);
  if (!strcmp(name, "_event")) return tg_event_member(p);
  if (tg_accept(p, "(")) return tg_call(p, name);
  return tg_named_value(p, name);
}

/* In backticks, a name is the chart's own, whatever it would mean without them. */
static Operand parse_quoted_name(Parser *p, const char *name) {
  if (!tg_accept(p, "(")) return tg_named_value(p, name);
  tg_expect(p, ")");
  return tg_call_guard(p, name);
}

static Operand parse_primary(Parser *p) {
  Token token = p->token;
  if (tg_accept(p, "(")) {
    Operand inner = tg_parse_expression(p);
    tg_expect(p, ")");
    return inner;
  }
  if (token.kind == TOKEN_MARK || token.kind == TOKEN_END) return tg_unexpected(p, "a value");
  tg_advance(p);
  if (token.kind == TOKEN_NUMBER) return tg_literal(p, token.number);
  if (*token.text.start == '`') return parse_quoted_name(p, token.string);
  return token.kind == TOKEN_STRING ? tg_string(p, token.string) : parse_name(p, token.string);
}

static Operand parse_unary(Parser *p) {
  if (++p->size > MAX_OPERANDS)
    return tg_reject(p, THRONG_PROBLEM_LIMIT, "there are more than %d operands", MAX_OPERANDS);
  if (tg_accept(p, "!")) return tg_not(p, parse_unary(p));
  if (tg_accept(p, "-")) return tg_function(p, OP_NEGATE, parse_unary(p));
  if (tg_accept(p, "+")) return tg_arithmetic(p, OP_MULTIPLY, parse_unary(p), tg_literal(p, 1));
  if (tg_accept(p, "~")) return tg_bitwise(p, OP_BIT_XOR, parse_unary(p), tg_literal(p, -1));
  Operand value = parse_primary(p);
  const char *member = tg_accept_member(p);
  return *member ? tg_component(p, value, member) : value;
}

static const Infix *accept_infix(Parser *p, unsigned lowest) {
  for (const Infix *infix = infixes; infix < infixes + LENGTH(infixes); infix++)
    if (infix->precedence >= lowest && tg_accept(p, infix->mark)) return infix;
  return NULL;
}

static Operand combine(Parser *p, const Infix *infix, Operand left, Operand right) {
  if (infix->flags & UNSIGNED) left = tg_unsigned(p, left);
  Operand result = infix->flags & SWAPPED ? infix->combine(p, infix->operation, right, left)
                                          : infix->combine(p, infix->operation, left, right);
  return infix->flags & NEGATED ? tg_not(p, result) : result;
}

static Operand parse_binary(Parser *p, unsigned lowest) {
  Operand left = parse_unary(p);
  for (const Infix *infix = accept_infix(p, lowest); infix; infix = accept_infix(p, lowest)) {
    Operand right = parse_binary(p, infix->precedence + !(infix->flags & FROM_THE_RIGHT));
    left = combine(p, infix, left, right);
  }
  return left;
}

Operand tg_parse_expression(Parser *p) {
  if (p->depth > MAX_DEPTH)
    return tg_reject(p, THRONG_PROBLEM_LIMIT, "it nests more than %d deep", MAX_DEPTH);
  p->depth++;
  Operand result = parse_binary(p, 0);
  if (tg_accept(p, "?")) {
    Operand chosen = tg_parse_expression(p);
    tg_expect(p, ":");
    result = tg_choice(p, result, chosen, tg_parse_expression(p));
  }
  p->depth--;
  return result;
}

static Operand parse(Compiler *c, const char *text, Scope scope, bool as_condition) {
  Parser p = {.c = c, .pool = &c->pool, .scope = scope, .source = skip_spaces(text), .next = text};
  tg_advance(&p);
  Operand result = tg_parse_expression(&p);
  if (as_condition) result = tg_truth(&p, result);
  tg_accept(&p, ";");
  if (p.token.kind != TOKEN_END) tg_unexpected(&p, "an operator");
  return p.failed ? tg_reject(&p, THRONG_PROBLEM_SYNTAX, "reported already") : result;
}

Operand tg_parse(Compiler *c, const char *text, Scope scope) {
  return parse(c, text, scope, false);
}

/* How many of them make a second, if the text is just a unit in quotes. Else 0. */
static double units_per_second(const char *text) {
  const char *open = skip_spaces(text);
  const char *close = *open == '\'' || *open == '"' ? tg_closing_quote(open) : NULL;
  if (!close || *skip_spaces(close + 1)) return 0;
  Slice unit = {open + 1, (size_t)(close - open - 1)};
  if (tg_slice_is(unit, "us")) return 1e6;
  return tg_slice_is(unit, "ms") ? 1e3 : tg_slice_is(unit, "s");
}

Operand tg_parse_delay(Compiler *c, const char *text, Scope scope) {
  const char *plus = strrchr(text, '+');
  double per_second = plus ? units_per_second(plus + 1) : 0;
  if (per_second == 0) return tg_parse(c, text, scope);
  Parser p = {.c = c,
              .pool = &c->pool,
              .scope = scope,
              .source = skip_spaces(text),
              .next = tg_arena_slice(&c->scratch, text, (size_t)(plus - text))};
  tg_advance(&p);
  const Expr *count = parse_binary(&p, PRECEDENCE_OF_SUMS).expr;
  if (p.failed || p.token.kind != TOKEN_END || !is_number(count->type))
    return tg_reject(&p, THRONG_PROBLEM_TYPE,
                     "a unit joins only a number, as in (a ? b : c) + 'ms'");
  return tg_arithmetic(&p, OP_DIVIDE, (Operand){.expr = tg_cast(p.pool, count, THRONG_F64)},
                       tg_literal(&p, per_second));
}

const Expr *tg_parse_as(Compiler *c, const char *text, Scope scope, throng_type type,
                        const char *what) {
  return tg_assignable(c, tg_parse(c, text, scope), &(Variable){.type = type}, what, scope.where);
}

const Expr *tg_parse_condition(Compiler *c, const char *text, Scope scope) {
  return tg_cast(&c->pool, parse(c, text, scope, true).expr, THRONG_BOOL);
}

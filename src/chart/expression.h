/* From the text of an expression to a typed tree. */
#ifndef THRONG_CHART_EXPRESSION_H
#define THRONG_CHART_EXPRESSION_H

#include "chart/compiler.h"

/* These bound the recursion in the parser and the evaluator. */
enum { MAX_DEPTH = 200, MAX_OPERANDS = 1000 };

/* A value while it is being typed. */
typedef struct {
  const Expr *expr;
  Variable *untyped; /* it is just this variable, whose type is still open */
  bool is_literal;   /* an f64 constant that adapts to what it meets */
  bool adapts;       /* a choice between literals, which adapts as they would */
  uint8_t fits;      /* if so, a bit for each integer type that holds them all */
  bool is_null;      /* a literal 0 that says nothing about types */
  bool is_broken;    /* an error was reported, so no other should be */
} Operand;

typedef enum { TOKEN_END, TOKEN_NUMBER, TOKEN_STRING, TOKEN_NAME, TOKEN_MARK } TokenKind;

typedef struct {
  TokenKind kind;
  Slice text;
  double number;
  const char *string; /* of a name, or of a string with its escapes resolved */
} Token;

typedef struct {
  Compiler *c;
  Pool *pool;
  Scope scope;
  const char *source, *next;
  Token token;
  uint32_t depth, size;
  bool failed;
} Parser;

/* parser.c */
Operand tg_parse(Compiler *c, const char *text, Scope scope);
Operand tg_parse_expression(Parser *p);

/* As tg_parse, but NUMBER + 'ms' and the like give that time in seconds. */
Operand tg_parse_delay(Compiler *c, const char *text, Scope scope);

/* lexer.c */
void tg_advance(Parser *p);
bool tg_accept(Parser *p, const char *mark);
void tg_expect(Parser *p, const char *mark);
const char *tg_accept_member(Parser *p); /* the name after a dot, or "" */

/* Reports the first error of an expression, ends its tokens, and gives a stand-in value. */
PRINTF_LIKE(3, 4) Operand tg_reject(Parser *p, throng_problem problem, const char *format, ...);
Operand tg_unexpected(Parser *p, const char *wanted);

/* references.c */
bool tg_is_reserved(const char *name);
Operand tg_named_value(Parser *p, const char *name);
Operand tg_string(Parser *p, const char *text);
Operand tg_state_test(Parser *p, const char *name);
const Expr *tg_in_state(Compiler *c, throng_state state, Scope scope);

/* payloads.c */
Operand tg_event_member(Parser *p);

/* The value may change with any event, so an eventless guard that uses it is tested after each. */
void tg_note_event_dependence(Parser *p);

/* functions.c: the rest of a call, after its name and bracket. */
Operand tg_call(Parser *p, const char *name);
Operand tg_call_guard(Parser *p, const char *name); /* after both brackets */

const Expr *tg_draw(Compiler *c); /* a random number, at a new place in the chart */

/* vectors.c */
static inline bool is_vector(Operand a) { return a.expr->kind == EXPR_VECTOR; }
Operand tg_vector(Parser *p, const Operand *parts, uint32_t count);
Operand tg_component(Parser *p, Operand vector, const char *name);
Operand tg_vector_arithmetic(Parser *p, Operator operation, Operand a, Operand b);
Operand tg_vector_choice(Parser *p, Operand condition, Operand a, Operand b);
Operand tg_dot(Parser *p, Operand a, Operand b);

/* assignments.c. tg_writable_column reports a name that is not one, and gives 0. */
throng_column tg_writable_column(Compiler *c, const char *text, Scope scope);
void tg_assign(Compiler *c, throng_column id, Operand value, Scope scope, Ops *ops);
void tg_reset_locals(Compiler *c, throng_state state, Ops *ops);

/* typing.c */
Operand tg_literal(Parser *p, double value);
Operand tg_arithmetic(Parser *p, Operator operation, Operand a, Operand b);
Operand tg_function(Parser *p, Operator operation, Operand a);
Operand tg_power(Parser *p, Operator operation, Operand base, Operand exponent);
Operand tg_bitwise(Parser *p, Operator operation, Operand a, Operand b);
Operand tg_unsigned(Parser *p, Operand a);
Operand tg_comparison(Parser *p, Operator operation, Operand a, Operand b);
Operand tg_logic(Parser *p, Operator operation, Operand a, Operand b);
Operand tg_truth(Parser *p, Operand a);
Operand tg_not(Parser *p, Operand a);
Operand tg_choice(Parser *p, Operand condition, Operand a, Operand b);

/* The value as the type of `variable`, which it also helps to settle. */
const Expr *tg_assignable(Compiler *c, Operand value, Variable *variable, const char *name,
                          throng_location where);

/* Shorthands for an expression that must have a type. `what` names it in an error. */
const Expr *tg_parse_as(Compiler *c, const char *text, Scope scope, throng_type type,
                        const char *what);
const Expr *tg_parse_condition(Compiler *c, const char *text, Scope scope);

#endif

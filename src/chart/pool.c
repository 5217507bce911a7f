#include "chart/pool.h"

#include "base/bits.h"

const void *tg_share(Pool *pool, const void *bytes, size_t size) {
  return size ? tg_map_entry(pool->arena, &pool->objects, bytes, size)->key : NULL;
}

const Expr *tg_expr(Pool *pool, Expr expr) {
  for (uint32_t i = 0; i < LENGTH(expr.operands) && expr.operands[i]; i++) {
    expr.columns |= expr.operands[i]->columns;
    expr.cost += 1 + expr.operands[i]->cost;
    expr.traits |= expr.operands[i]->traits;
    /* Operand i is worked out into register i, with those above it to spare. */
    expr.registers = MAX(expr.registers, i + 1 + expr.operands[i]->registers);
  }
  expr.size = (uint16_t)throng_type_size(expr.type);
  pool->registers = MAX(pool->registers, expr.registers);
  return tg_share(pool, &expr, sizeof expr);
}

const Expr *tg_constant(Pool *pool, throng_type type, Value value) {
  return tg_expr(pool, (Expr){.kind = EXPR_CONSTANT, .type = type, .value = value});
}

static throng_type result_type(Operator operation, throng_type operand) {
  if (operation <= OP_TO_F64) return (throng_type)operation;
  return operation >= OP_LESS && operation <= OP_NOT ? THRONG_BOOL : operand;
}

const Expr *tg_apply(Pool *pool, Operator operation, const Expr *first, const Expr *second,
                     const Expr *third) {
  Expr expr = {.kind = EXPR_OPERATE,
               .type = result_type(operation, first->type),
               .operation = operation,
               .operands = {first, second, third}};
  Value values[LENGTH(expr.operands)] = {{0}};
  for (size_t i = 0; i < LENGTH(values) && expr.operands[i]; i++) {
    if (expr.operands[i]->kind != EXPR_CONSTANT) return tg_expr(pool, expr);
    values[i] = expr.operands[i]->value;
  }
  return tg_constant(pool, expr.type, tg_operate(operation, first->type, values, expr.type));
}

const Expr *tg_cast(Pool *pool, const Expr *expr, throng_type type) {
  return expr->type == type ? expr : tg_apply(pool, (Operator)type, expr, NULL, NULL);
}

const Expr *tg_combine(Pool *pool, Operator operation, const Expr *a, const Expr *b) {
  return a && b ? tg_apply(pool, operation, a, b, NULL) : (a ? a : b);
}

const Expr *tg_u32(Pool *pool, uint32_t value) {
  return tg_constant(pool, THRONG_U32, (Value){value});
}

const Expr *tg_load(Pool *pool, uint32_t store, throng_type type) {
  return tg_expr(pool, (Expr){.kind = EXPR_LOAD, .type = type, .store = store});
}

static void include(Program *program, const Program *part, uint32_t extra_depth) {
  if (!part) return;
  program->writes |= part->writes;
  program->depth = MAX(program->depth, part->depth + extra_depth);
}

const Program *tg_program(Pool *pool, const Op *ops, uint32_t count) {
  if (!count) return NULL;
  if (count == 1 && ops->kind == DO_RUN) return ops->body;
  Program program = {.ops = tg_share(pool, ops, count * sizeof *ops), .count = count};
  for (const Op *op = ops; op < ops + count; op++) {
    if (op->kind == DO_RUN || op->kind == DO_AIMED) include(&program, op->body, 0);
    if (op->kind == DO_IF) include(&program, op->body, 1), include(&program, op->otherwise, 1);
    if (op->kind == DO_FOLLOW) program.depth = MAX(program.depth, op->depth + 1);
    program.writes |= op->writes;
  }
  return tg_share(pool, &program, sizeof program);
}

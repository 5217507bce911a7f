/* The ops that write a column. */
#include "chart/expression.h"

throng_column tg_writable_column(Compiler *c, const char *text, Scope scope) {
  const char *rest = text;
  Slice word;
  if (!tg_next_word(&rest, &word)) {
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, scope.where, "the assignment names no column");
    return 0;
  }
  bool is_padded = is_blank(rest) && !tg_column_named(c, scope, text);
  const char *name = is_padded ? tg_arena_slice(&c->scratch, word.start, word.length) : text;
  throng_column id = tg_column_named(c, scope, name);
  if (!id && tg_is_lost_column(c, scope, name)) return 0;
  if (!id)
    tg_fail(c, THRONG_PROBLEM_UNKNOWN, scope.where, "no column is called '%.200s'%s%s", name,
            throng_find_column(c->chart, name) ? " outside the state that it is local to" : "",
            throng_find_column(c->chart, name) ? ""
                                               : tg_hint_among(c, name, &c->chart->column_ids));
  else if (c->chart->columns[id].shared)
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, scope.where,
            "'%s' is shared by all agents, so only the host can write it", name);
  return id;
}

/* Counting and taking damage are most of what charts do, so they get a pass of their own. */
static bool is_increment(uint32_t store, const Expr *expr) {
  if (!is_operation(expr, OP_ADD) && !is_operation(expr, OP_SUBTRACT)) return false;
  const Expr *old = expr->operands[0], *amount = expr->operands[1];
  return old->kind == EXPR_LOAD && old->store == store &&
         (amount->kind == EXPR_LOAD || amount->kind == EXPR_CONSTANT);
}

static void write_store(Compiler *c, uint32_t store, const Expr *expr, Ops *ops) {
  Op op = expr->kind == EXPR_CONSTANT
              ? (Op){.kind = DO_SET, .value = expr->value}
              : (Op){.kind = is_increment(store, expr) ? DO_ADD : DO_ASSIGN, .expr = expr};
  op.store = store;
  op.writes = store <= c->chart->about.columns ? column_bit(store) : 0;
  PUSH(&c->scratch, *ops, op);
}

static uint32_t swap_store(Compiler *c, uint32_t axis) {
  if (!c->swap_store) {
    c->swap_store = tg_add_scratch_store(c, sizeof(float));
    tg_add_scratch_store(c, sizeof(float));
  }
  return c->swap_store + axis;
}

/* An axis that a later one reads waits in a scratch store until all are worked out. */
static void write_vector(Compiler *c, throng_column id, const Expr *vector, Ops *ops) {
  uint32_t count = dimensions_of(vector->type);
  bool waits[3] = {false};
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t later = i + 1; later < count; later++)
      waits[i] |= (vector->operands[later]->columns & column_bit(id + 1 + i)) &&
                  vector->operands[i]->kind != EXPR_CONSTANT;
    if (vector->operands[i]->kind != EXPR_CONSTANT)
      write_store(c, waits[i] ? swap_store(c, i) : id + 1 + i, vector->operands[i], ops);
  }
  for (uint32_t i = 0; i < count; i++) {
    if (waits[i]) write_store(c, id + 1 + i, tg_load(&c->pool, swap_store(c, i), THRONG_F32), ops);
    if (vector->operands[i]->kind == EXPR_CONSTANT)
      write_store(c, id + 1 + i, vector->operands[i], ops);
  }
}

void tg_assign(Compiler *c, throng_column id, Operand value, Scope scope, Ops *ops) {
  Variable *variable = &c->columns[id];
  const Expr *expr = tg_assignable(c, value, variable, c->chart->columns[id].name, scope.where);
  if (expr->kind == EXPR_VECTOR)
    write_vector(c, id, expr, ops);
  else if (!dimensions_of(variable->type))
    write_store(c, id, expr, ops);
  else /* a literal 0 */
    for (uint32_t i = 1; i <= dimensions_of(variable->type); i++)
      write_store(c, id + i, tg_constant(&c->pool, THRONG_F32, (Value){0}), ops);
}

static const Program *plan_reset(Compiler *c, throng_state state, throng_column id,
                                 uint64_t *read) {
  const ColumnPart *part = &c->builder->columns.items[id - 1];
  Scope scope = {.where = part->desc.where, .state = state, .subchart = part->initial_in};
  if (part->initial_in != part->subchart)
    scope.state = c->chart->states[part->subchart].about.parent;
  Operand value = tg_parse(c, is_blank(part->desc.initial) ? "null" : part->desc.initial, scope);
  *read |= value.expr->columns;
  Ops ops = {0};
  tg_assign(c, id, value, scope, &ops);
  return c->chart->upkeep[id].reset = tg_program(&c->pool, ops.items, ops.count);
}

/* Each is first cleared if its own initial value, or an earlier one, could read it. */
void tg_reset_locals(Compiler *c, throng_state state, Ops *ops) {
  Ops resets = {0};
  uint64_t read = 0;
  for (uint32_t i = 0; i < c->locals[state].count; i++) {
    throng_column id = c->locals[state].items[i];
    if (!c->chart->columns[id].part_of)
      append_program(&c->scratch, &resets, plan_reset(c, state, id, &read));
    if (read & column_bit(id)) PUSH(&c->scratch, *ops, (Op){.kind = DO_SET, .store = id});
  }
  append_program(&c->scratch, ops, tg_program(&c->pool, resets.items, resets.count));
}

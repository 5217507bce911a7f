/* Runs a program's ops, each over the whole list. */
#include "lanes/lists.h"
#include "step/effects.h"
#include "step/passes.h"

static void run_if(Stepper *s, const Op *op, Items list) {
  uint8_t *top = s->stack;
  Items yes = {borrow(s, list.count), 0}, no = {borrow(s, list.count), 0};
  for (uint32_t start = 0; start < list.count; start += TILE) {
    Items tile = tile_of(list, start);
    const uint8_t *passed = tg_evaluate(s, op->expr, tile);
    for (uint32_t i = 0; i < tile.count; i++) {
      yes.items[yes.count] = no.items[no.count] = tile.items[i];
      yes.count += passed[i];
      no.count += !passed[i];
    }
  }
  if (op->body && yes.count) tg_run(s, op->body, yes);
  if (op->otherwise && no.count) tg_run(s, op->otherwise, no);
  s->stack = top;
}

static void arm_near(Stepper *s, uint32_t slot, uint32_t delay, Items list) {
  uint32_t *deadlines = s->deadlines[slot];
  for (uint32_t i = 0; i < list.count; i++) {
    uint32_t lane = lane_of(list.items[i]);
    deadlines[lane] = lane_now(s, lane) + delay;
  }
}

static void mark(Stepper *s, uint32_t set, Items list) {
  for (uint32_t reader = 0; reader < s->plan->features.readers; reader++) {
    uint64_t *lanes = change_set(s->roster, s->first_slot / BLOCK_LANES, reader, set);
    for (uint32_t i = 0; i < list.count; i++) set_bit(lanes, lane_of(list.items[i]));
  }
}

static void stamp(Stepper *s, throng_time *stamps, Items list) {
  for (uint32_t i = 0; i < list.count; i++)
    stamps[lane_of(list.items[i])] = lane_time(s, lane_of(list.items[i]));
}

static void assign(const Stepper *s, Column column, Items tile, const void *values) {
  if (is_run(s, tile) && column.stride == column.size)
    memmove(column.first + lane_of(*tile.items) * column.size, values, tile.count * column.size);
  else
    scatter(column, tile, values);
}

#define INCREMENT(type) \
  for (size_t i = 0; i < list.count; i++) { \
    size_t lane = lane_of(list.items[i]); \
    type value, amount; \
    memcpy(&value, column.first + lane * column.stride, sizeof value); \
    memcpy(&amount, amounts.first + lane * amounts.stride, sizeof amount); \
    value = subtracts ? value - amount : value + amount; \
    memcpy(column.first + lane * column.stride, &value, sizeof value); \
  }

static void increment(const Stepper *s, const Op *op, Items list) {
  const Expr *operand = op->expr->operands[1];
  Column column = column_of(s, op->store), amounts = {(uint8_t *)&operand->value};
  bool subtracts = op->expr->operation == OP_SUBTRACT;
  if (operand->kind == EXPR_LOAD) {
    amounts = column_of(s, operand->store);
    amounts.first += operand->offset;
  }
  touch(s, op->store, list.count);
  switch (op->expr->type) {
  case THRONG_F32: INCREMENT(float) break;
  case THRONG_F64: INCREMENT(double) break;
  default: INCREMENT(uint32_t)
  }
}

/* The ops that may work out an expression. */
static void run_tile(Stepper *s, const Op *op, Items tile) {
  if (op->kind == DO_ASSIGN || op->kind == DO_ADD) {
    assign(s, column_of(s, op->store), tile, tg_evaluate(s, op->expr, tile));
    return;
  }
  const void *values = op->expr ? tg_evaluate(s, op->expr, tile) : NULL;
  switch (op->kind) {

  case DO_DESPAWN: tg_record_despawns(s, tile, values); break;
  case DO_ARM: tg_arm(s, op, tile, values); break;
  case DO_SEND: tg_send(s, op->send, tile, tg_evaluate); break;
  case DO_CANCEL_SENDS: tg_cancel_sends(s, tile, values, op->value.bits); break;
  default: tg_log(s, op, tile, tg_evaluate); break;
  }
}

/* The lanes of a request are all tagged with its state. */
static void run_aimed(Stepper *s, const Program *program, Items list) {
  for (uint32_t i = 0; i < program->count; i++) {
    Op op = program->ops[i];
    op.value = state_pair(source_in(op.value), tag_of(list.items[0]));
    tg_run(s, &(Program){.ops = &op, .count = 1}, list);
  }
}

static void run_op(Stepper *s, const Op *op, Items list) {
  if (op->kind == DO_ARM && !op->expr && op->value.bits < NEAR_DELAY) {
    arm_near(s, op->index, op->value.u32, list);
    return;
  }
  if (op->kind == DO_ADD && !is_run(s, list)) {
    increment(s, op, list);
    return;
  }
  switch (op->kind) {
  case DO_SET: fill_lanes(column_of(s, op->store), list, &op->value); break;
  case DO_COPY: copy_lanes(column_of(s, op->store), column_of(s, op->index), list); break;
  case DO_RUN: tg_run(s, op->body, list); break;
  case DO_IF: run_if(s, op, list); break;
  case DO_FOLLOW: tg_follow(s, op, list); break;
  case DO_AIMED: run_aimed(s, op->body, list); break;
  case DO_RECORD: tg_record_transitions(s, op, list); break;
  case DO_SHOW: tg_show_state(s, op, list); break;
  case DO_CALL: tg_call_host(s, op->index, op->value, list, NULL); break;
  case DO_MARK: mark(s, op->index, list); break;
  case DO_STAMP: stamp(s, (throng_time *)s->stores[op->store], list); break;
  case DO_RELEASE: tg_release_ties(s, &s->chart->states[op->index], list); break;
  case DO_RETRY: tg_retry_deferred(s, list); break;
  default:
    for (uint32_t start = 0; start < list.count; start += TILE)
      run_tile(s, op, tile_of(list, start));
  }
}

void tg_run(Stepper *s, const Program *program, Items list) {
  for (uint32_t i = 0; i < program->count; i++) run_op(s, &program->ops[i], list);
}

/* Expressions and programs: what a chart computes and does, always for a list of lanes at once.
   Equal ones are one object, so a pointer tells them apart. None of these structs has padding. */
#ifndef THRONG_CHART_PROGRAM_H
#define THRONG_CHART_PROGRAM_H

#include "lanes/item.h"
#include "lanes/operators.h"

#include <throng/chart.h>

typedef enum {
  EXPR_CONSTANT, /* value */
  EXPR_LOAD,     /* store, offset */
  EXPR_IN,       /* state */
  EXPR_EVENT_IN, /* events: a flag for each event */
  EXPR_OPERATE,  /* operation, operands */
  EXPR_SELF,
  EXPR_DT,
  EXPR_RANDOM, /* store: the stream; offset: the place in the chart */
  EXPR_ALIVE,  /* one operand */
  EXPR_CALL,   /* store: the hook; state */
  EXPR_VECTOR, /* its operands; the compiler takes it apart */
  EXPR_JOIN    /* the text of two operands; only at the top of a log */
} ExprKind;

/* What an expression depends on besides columns and states. */
enum { READS_EVENT = 1, READS_WORLD = 2, CALLS_HOST = 4 };

typedef struct Expr {
  const struct Expr *operands[3];
  const uint8_t *events;
  Value value;
  uint64_t columns; /* column_bit of each column that it reads */
  uint64_t cost;    /* how many operands evaluating it works out */
  ExprKind kind;
  throng_type type;
  Operator operation;
  uint32_t store, offset;
  throng_state state;
  uint32_t registers; /* temporary arrays that evaluating it needs */
  uint16_t traits;
  uint16_t size; /* of its type */
} Expr;

static inline bool is_operation(const Expr *expr, Operator operation) {
  return expr->kind == EXPR_OPERATE && expr->operation == operation;
}

/* Sets of columns only serve to skip work, so two columns may share a bit. */
static inline uint64_t column_bit(throng_column column) { return UINT64_C(1) << column % 64; }

typedef enum { TO_INTERNAL, TO_SELF, TO_HOST, TO_AGENT } Destination;

typedef struct {
  const Expr *name;  /* null if the event is fixed */
  const Expr *delay; /* a symbol, or seconds; null if the delay is fixed */
  const Expr *receiver;
  const throng_event_info *layout;
  const Expr *const *values; /* one for each field of the layout; null reads 0 */
  throng_time fixed_delay;
  throng_symbol id;
  throng_event event;
  Destination destination;
} Send;

typedef enum {
  DO_SET,    /* store = value */
  DO_ASSIGN, /* store = expr */
  DO_ADD,    /* the same, where expr adds a constant or a load to the store, or subtracts one */
  DO_COPY,   /* store = the store `index` */
  DO_ARM,    /* start timer slot `index`, for expr seconds or else value microseconds */
  DO_RUN,    /* body */
  DO_IF,     /* expr, body, otherwise */
  DO_FOLLOW, /* in region `index`, take one of `moves` by the id in store: see branch_for */
  DO_SEND,   /* send */
  DO_CANCEL_SENDS, /* those whose id is expr salted with value, or all */
  DO_LOG,          /* `index` parts */
  DO_DESPAWN,      /* the agent expr */
  DO_CALL,         /* hook `index`, for the states in value */
  DO_RECORD,       /* a transition between the states in value, with its event if `index` */
  DO_SHOW,         /* the probe that the state `index` is entered, or with value requested */
  DO_AIMED,        /* the ops of body, with the requested state as the target in their values */
  DO_MARK,         /* add the lanes to change set `index` */
  DO_STAMP,        /* store = the time */
  DO_RELEASE,      /* the ties to states below the state `index` */
  DO_RETRY         /* deferred events, once the lane has settled */
} OpKind;

typedef struct {
  const Expr *expr;
  union {
    const struct Program *body;
    const Item *moves;
    const Send *send;
    const Expr *const *parts;
  };
  const struct Program *otherwise;
  Value value;
  uint64_t writes; /* column_bit of each column that it assigns, apart from its bodies */
  OpKind kind;
  uint32_t store, index;
  uint32_t depth; /* for DO_FOLLOW, the deepest of its moves' programs */
} Op;

static inline Value state_pair(throng_state source, throng_state target) {
  return (Value){source | (uint64_t)target << 32};
}

static inline throng_state source_in(Value pair) { return (throng_state)pair.bits; }
static inline throng_state target_in(Value pair) { return (throng_state)(pair.bits >> 32); }

/* A DO_FOLLOW has a move for each id from the first to the last of a pair, after one for the rest.
 */
static inline uint32_t branch_for(Value ids, uint32_t id) {
  return id >= source_in(ids) && id <= target_in(ids) ? id - source_in(ids) + 1 : 0;
}

/* The host may write any column. */
static inline Op call_hook(uint32_t hook, throng_state state, throng_state target) {
  return (Op){
      .kind = DO_CALL, .index = hook, .value = state_pair(state, target), .writes = UINT64_MAX};
}

static inline Op copy_store(uint32_t to, uint32_t from) {
  return (Op){.kind = DO_COPY, .store = to, .index = from};
}

/* A null program does nothing. */
typedef struct Program {
  const Op *ops;
  uint64_t writes; /* column_bit of each column that it assigns */
  uint32_t count;
  uint32_t depth; /* of nested ops that split the list, which need scratch */
} Program;

#endif

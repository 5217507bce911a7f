/* Works out an expression for many lanes, an operator at a time. */
#include "lanes/lists.h"
#include "step/effects.h"
#include "step/passes.h"

/* The lanes of a list, or a run of adjacent ones, or both at once. */
typedef struct {
  Items list;
  uint32_t first;
  bool is_run;
} Span;

static inline uint32_t lane_at(Span span, size_t index) {
  return span.is_run ? span.first + (uint32_t)index : lane_of(span.list.items[index]);
}

ALWAYS_INLINE void copy_strided(const uint8_t *values, size_t stride, size_t count,
                                uint8_t *restrict out, size_t size) {
  for (size_t i = 0; i < count; i++) memcpy(out + i * size, values + i * stride, size);
}

/* Operators read on past the last lane, which must stay within the block and the library's memory.
 */
static const void *load(const Stepper *s, uint32_t store, uint32_t offset, size_t size, Span span,
                        uint8_t *out) {
  const Store *about = &s->plan->stores.items[store];
  const uint8_t *values = s->stores[store] + offset;
  touch(s, store, span.list.count);
  if (!span.is_run) {
    gather(values, about->stride, size, span.list, out);
    return out;
  }
  values += (size_t)span.first * about->stride;
  bool has_room = about->kind != STORE_HOSTED &&
                  span.first + round_up(span.list.count, OPERATOR_SLACK) <= s->lanes;
  if (about->stride == size && has_room) return values;
  WITH_SIZE(size, copy_strided(values, about->stride,
                               MIN(span.list.count, s->block->used - span.first), out, SIZE))
  return out;
}

static const void *repeat(Value value, size_t size, size_t count, void *out) {
  uint64_t word = value.bits;
  for (size_t filled = size; filled < sizeof word; filled *= 2) word |= word << 8 * filled;
  for (size_t line = 0; line < count * size; line += CACHE_LINE)
    for (size_t i = 0; i < CACHE_LINE; i += sizeof word)
      memcpy((uint8_t *)out + line + i, &word, sizeof word);
  return out;
}

/* The host may have written any byte, and later passes index by a flag. */
static const void *load_flags(const Stepper *s, const Expr *expr, Span span, uint8_t *out) {
  const uint8_t *bytes = load(s, expr->store, expr->offset, 1, span, out + REGISTER_SIZE / 2);
  for (size_t i = 0; i < span.list.count; i++) out[i] = bytes[i] != 0;
  return out;
}

/* The ids are put in the far half of the register, clear of the flags. */
static const void *in_state(const Stepper *s, throng_state id, Span span, uint8_t *out) {
  const State *state = &s->chart->states[id];
  const RegionPlan *region = &s->plan->regions[state->region];
  const void *ids =
      load(s, region->store, 0, region->wide_ids ? 2 : 1, span, out + REGISTER_SIZE / 2);
  ids_in_range(ids, region->wide_ids, state->id, state->last_id, span.list.count, out);
  return out;
}

static const void *event_in(const Stepper *s, const uint8_t *wanted, Span span, uint8_t *out) {
  const uint16_t *events =
      load(s, s->chart->event_store, 0, sizeof *events, span, out + REGISTER_SIZE / 2);
  for (size_t i = 0; i < span.list.count; i++) out[i] = wanted[events[i]];
  return out;
}

static const void *load_value(const Stepper *s, const Expr *expr, Span span, uint8_t *out) {
  if (expr->type == THRONG_BOOL) return load_flags(s, expr, span, out);
  if (s->plan->stores.items[expr->store].stride)
    return load(s, expr->store, expr->offset, expr->size, span, out);
  Value shared = {0};
  memcpy(&shared, s->stores[expr->store], expr->size);
  return repeat(shared, expr->size, span.list.count, out);
}

static const void *selves(const Stepper *s, Span span, throng_agent *out) {
  for (size_t i = 0; i < span.list.count; i++)
    out[i] = identity_in(s->roster, s->first_slot + lane_at(span, i));
  return out;
}

static const void *draw(const Stepper *s, const Expr *expr, Span span, uint64_t *out) {
  const uint64_t *streams = (const uint64_t *)s->stores[expr->store];
  uint64_t place = scramble(scramble(s->roster->seed + 1) + expr->offset), times[TILE];
  for (size_t i = 0; i < span.list.count; i++) {
    out[i] = streams[lane_at(span, i)];
    times[i] = (uint64_t)lane_time(s, lane_at(span, i));
  }
  for (size_t i = 0; i < span.list.count; i++) {
    double value = (double)(int64_t)(scramble(scramble(out[i] ^ place) + times[i]) >> 11) * 0x1p-53;
    memcpy(&out[i], &value, sizeof value);
  }
  return out;
}

static const void *are_alive(const Stepper *s, const throng_agent *agents, size_t count,
                             uint8_t *out) {
  for (size_t i = 0; i < count; i++) {
    const Roster *roster = (const Roster *)peer_of(s->roster->peers, agents[i]);
    out[i] = roster && !check_agent(roster, agents[i]);
  }
  return out;
}

static const void *ask_host(Stepper *s, const Expr *expr, Items list, uint8_t *out) {
  memset(out, 0, list.count);
  tg_call_host(s, expr->store, state_pair(expr->state, 0), list, (bool *)out);
  for (size_t i = 0; i < list.count; i++) out[i] = out[i] != 0;
  return out;
}

static const void *evaluate(Stepper *s, const Expr *expr, Span span, uint8_t *out) {
  switch (expr->kind) {
  case EXPR_CONSTANT: return repeat(expr->value, expr->size, span.list.count, out);
  case EXPR_LOAD: return load_value(s, expr, span, out);
  case EXPR_IN: return in_state(s, expr->state, span, out);
  case EXPR_EVENT_IN: return event_in(s, expr->events, span, out);
  case EXPR_SELF: return selves(s, span, (throng_agent *)out);
  case EXPR_DT:
    return repeat((Value){.f64 = (double)s->dt / THRONG_SECOND}, expr->size, span.list.count, out);
  case EXPR_RANDOM: return draw(s, expr, span, (uint64_t *)out);
  case EXPR_CALL: return ask_host(s, expr, span.list, out);
  default: break;
  }
  const void *first = evaluate(s, expr->operands[0], span, out + REGISTER_SIZE);
  if (expr->kind == EXPR_ALIVE) return are_alive(s, first, span.list.count, out);
  const void *operands[] = {first, first, first};
  for (size_t i = 1; i < LENGTH(operands) && expr->operands[i]; i++)
    operands[i] = evaluate(s, expr->operands[i], span, out + (i + 1) * REGISTER_SIZE);
  tg_kernels[expr->operands[0]->type][expr->operation](out, first, operands[1], operands[2],
                                                       span.list.count);
  return out;
}

const void *tg_evaluate(Stepper *s, const Expr *expr, Items tile) {
  return evaluate(s, expr, (Span){tile, lane_of(*tile.items), is_run(s, tile)}, s->registers);
}

const void *tg_evaluate_run(Stepper *s, const Expr *expr, uint32_t first, uint32_t count) {
  return evaluate(s, expr, (Span){{NULL, count}, first, true}, s->registers);
}

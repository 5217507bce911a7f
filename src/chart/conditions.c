/* All that must hold for a transition to be taken: the message's scope, enabled targets, its own
   guard, and its share of a weighted choice. */
#include "chart/planner.h"

static const Expr *both(Planner *p, const Expr *a, const Expr *b) {
  return tg_combine(&p->pool, OP_AND, a, b);
}

static const Expr *is_zero(Planner *p, const Expr *word) {
  return tg_combine(&p->pool, OP_EQUAL, word, tg_u32(&p->pool, 0));
}

/* The state and those of its ancestors that have their bits in the same store are one test. Most
   agents have nothing disabled, which a range test finds with no mask. */
static const Expr *plan_enabled(Planner *p, throng_state id) {
  uint32_t word = id / 32, mask = 0;
  for (; id != ROOT && id / 32 == word; id = p->chart->states[id].about.parent)
    mask |= 1U << id % 32;
  const Expr *flags = tg_load(&p->pool, p->plan->extra.disabled + word, THRONG_U32);
  const Expr *masked = tg_combine(&p->pool, OP_BIT_AND, flags, tg_u32(&p->pool, mask));
  return both(p, p->enabled[id],
              tg_combine(&p->pool, OP_OR, is_zero(p, flags), is_zero(p, masked)));
}

void tg_plan_enabling(Planner *p) {
  if (!p->plan->extra.disabled) return;
  p->enabled = NEW(p->scratch, const Expr *, p->chart->about.states + 1);
  for (throng_state id = 1; id <= p->chart->about.states; id++)
    p->enabled[id] = plan_enabled(p, id);
}

/* Halving the list keeps the tree shallow. */
const Expr *tg_enabled(Planner *p, Ids states) {
  if (!p->enabled || !states.count) return NULL;
  if (states.count == 1) return p->enabled[states.items[0]];
  uint32_t half = states.count / 2;
  return both(p, tg_enabled(p, (Ids){states.items, half}),
              tg_enabled(p, (Ids){states.items + half, states.count - half}));
}

static const Expr *load_reach(Planner *p, size_t member) {
  uint32_t offset = p->plan->payload_stride - (uint32_t)(sizeof(Reach) - member);
  return tg_expr(&p->pool, (Expr){.kind = EXPR_LOAD,
                                  .type = THRONG_U32,
                                  .store = p->chart->payload_store,
                                  .offset = offset});
}

static const Expr *in_reach(Planner *p, const Transition *transition) {
  if (transition->cause != ON_EVENT || !has_feature(p->plan, THRONG_WITH_SCOPES)) return NULL;
  const Expr *first = load_reach(p, offsetof(Reach, first)),
             *last = load_reach(p, offsetof(Reach, last));
  const Expr *source = tg_u32(&p->pool, p->chart->states[transition->source].order);
  return tg_combine(&p->pool, OP_OR, is_zero(p, first),
                    both(p, tg_combine(&p->pool, OP_LESS_OR_EQUAL, first, source),
                         tg_combine(&p->pool, OP_LESS_OR_EQUAL, source, last)));
}

static const Expr *number(Planner *p, double value) {
  return tg_constant(&p->pool, THRONG_F64, (Value){.f64 = value});
}

/* Its weight if it can be taken, else 0. The cap keeps the sum finite. */
static const Expr *share_of(Planner *p, const Transition *transition, const Expr *guard) {
  const Expr *positive = tg_combine(&p->pool, OP_LESS, number(p, 0), transition->weight);
  const Expr *capped = tg_combine(&p->pool, OP_MIN, transition->weight, number(p, 1e300));
  return tg_apply(&p->pool, OP_CHOOSE, capped, number(p, 0), both(p, guard, positive));
}

/* The draw picks a point along the shares laid end to end. Earlier candidates are asked first, so
   each only has to test where its own share ends. */
static void weigh(Planner *p, Ids candidates, const Expr *draw) {
  const Transition *transitions = p->chart->transitions.items;
  const Expr *total = NULL;
  tg_spend(p->scratch, UINT64_C(30) * candidates.count);
  for (uint32_t *index = candidates.items; index < candidates.items + candidates.count; index++)
    if (transitions[*index].draw == draw)
      p->guard_of[*index] = total = tg_combine(
          &p->pool, OP_ADD, total, share_of(p, &transitions[*index], p->guard_of[*index]));
  const Expr *point = tg_combine(&p->pool, OP_MULTIPLY, draw, total);
  for (uint32_t *index = candidates.items; index < candidates.items + candidates.count; index++)
    if (transitions[*index].draw == draw)
      p->guard_of[*index] = tg_combine(&p->pool, OP_LESS, point, p->guard_of[*index]);
}

void tg_plan_guards(Planner *p) {
  const throng_chart *chart = p->chart;
  Map weighed = {0};
  p->guard_of = NEW(p->scratch, const Expr *, chart->transitions.count);
  for (uint32_t i = 0; i < chart->transitions.count; i++) {
    const Transition *transition = &chart->transitions.items[i];
    p->guard_of[i] = both(p, both(p, in_reach(p, transition), tg_enabled(p, transition->targets)),
                          transition->guard);
  }
  for (uint32_t i = 0; i < chart->transitions.count; i++) {
    const Transition *transition = &chart->transitions.items[i];
    if (transition->draw &&
        !tg_map_entry(p->scratch, &weighed, &transition->draw, sizeof transition->draw)->id++)
      weigh(p, chart->states[transition->source].transitions, transition->draw);
  }
}

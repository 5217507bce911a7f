/* The done events that entering a final state raises. */
#include "chart/expression.h"

static const Expr *all_final(Compiler *c, Ids states, bool are_regions);

static const Expr *is_final(Compiler *c, throng_state id, bool is_region) {
  const State *state = &c->chart->states[id];
  if (is_region)
    return state->children.count ? all_final(c, state->children, is_parallel(state)) : NULL;
  return state->about.kind == THRONG_FINAL ? tg_in_state(c, id, (Scope){.place = IN_ACTION}) : NULL;
}

/* Whether all of some regions are done, or the active one of other siblings is final. Null means
   never. Halving the list keeps the tree shallow. */
static const Expr *all_final(Compiler *c, Ids states, bool are_regions) {
  if (states.count == 1) return is_final(c, states.items[0], are_regions);
  uint32_t half = states.count / 2, key[] = {states.items[0], states.count};
  const MapEntry *known = tg_map_find(&c->final_tests, key, sizeof key);
  if (known) return known->pointer;
  const Expr *first = all_final(c, (Ids){states.items, half}, are_regions);
  const Expr *rest = all_final(c, (Ids){states.items + half, states.count - half}, are_regions);
  const Expr *test = are_regions && !(first && rest)
                         ? NULL
                         : tg_combine(&c->pool, are_regions ? OP_AND : OP_OR, first, rest);
  tg_map_entry(&c->scratch, &c->final_tests, key, sizeof key)->pointer = test;
  return test;
}

/* Of many regions, those near the final state are asked first, so that only the last to finish has
   to ask them all. */
static Op once_all_done(Compiler *c, Ids regions, const State *final, const Program *body) {
  enum { FEW = 16 };
  Op test = {.kind = DO_IF, .expr = all_final(c, regions, true), .body = body};
  if (regions.count <= FEW) return test;
  uint32_t half = regions.count / 2;
  Ids near = final->order < c->chart->states[regions.items[half]].order
                 ? (Ids){regions.items, half}
                 : (Ids){regions.items + half, regions.count - half};
  return once_all_done(c, near, final, tg_program(&c->pool, &test, 1));
}

static void raise_done(Compiler *c, throng_state id, throng_params data, Scope scope, Ops *ops) {
  const char *state = c->chart->states[id].about.name;
  const char *name = tg_arena_join(&c->scratch, "done.state", state);
  tg_translate_send(c, &(throng_action){THRONG_RAISE, .event = name, .params = data}, scope, ops);
}

void tg_announce_final(Compiler *c, throng_state id, Ops *ops) {
  const State *states = c->chart->states, *final = &states[id];
  Scope scope = tg_scope_of(c, id);
  throng_state parent = states[id].about.parent;
  if (parent == ROOT) {
    for (size_t i = 0; i < c->states[id].done_data.count; i++) /* unheard, but still checked */
      if (c->states[id].done_data.items[i].expr)
        tg_parse(c, c->states[id].done_data.items[i].expr, scope);
    if (c->chart->sends_store) PUSH(&c->scratch, *ops, (Op){.kind = DO_CANCEL_SENDS});
    return;
  }
  raise_done(c, parent, c->states[id].done_data, scope, ops);
  for (id = states[parent].about.parent; is_parallel(&states[id]); id = states[id].about.parent) {
    Ops raise = {0};
    raise_done(c, id, (throng_params){0}, scope, &raise);
    if (!raise.count || !all_final(c, states[id].children, true)) continue;
    const Program *body = tg_program(&c->pool, raise.items, raise.count);
    PUSH(&c->scratch, *ops, once_all_done(c, states[id].children, final, body));
  }
}

/* For each state, the program that takes an agent there from wherever it is. It leaves what is
   below the nearest active compound state, so its first part is that of its parent, and is shared.
 */
#include "chart/planner.h"

/* The two halves of the way to a state, around its own entry. */
typedef struct {
  const Program *approach; /* exits, and the entries that come earlier in document order */
  const Program *rest;     /* the later regions of the parallel states that were entered */
} Way;

static const Expr *in_state(Planner *p, throng_state state) {
  return tg_expr(&p->pool, (Expr){.kind = EXPR_IN, .type = THRONG_BOOL, .state = state});
}

static const Program *either(Planner *p, const Expr *test, const Program *yes, const Program *no) {
  Op op = {.kind = DO_IF, .expr = test, .body = yes, .otherwise = no};
  return test ? tg_entry_point(p, (Ops){&op, 1}) : yes;
}

static const Program *then(Planner *p, const Program *first, const Program *second) {
  Op ops[] = {{.kind = DO_RUN, .body = first}, {.kind = DO_RUN, .body = second}};
  return first && second ? tg_entry_point(p, (Ops){ops, LENGTH(ops)}) : (first ? first : second);
}

static const Program *along(Planner *p, Route route) { return tg_entry_point(p, route.ops); }

static const Program *clear(Planner *p, throng_state domain) {
  Op exits = tg_plan_exits_below(p, &p->chart->states[domain]);
  Ops ops = {0}, notes = {0};
  PUSH(p->scratch, ops, exits);
  tg_note_exits(p, domain, &ops);
  tg_note_transition(p, domain, 0, NULL, &notes);
  Op aimed = {.kind = DO_AIMED, .body = tg_entry_point(p, notes)};
  if (aimed.body) PUSH(p->scratch, ops, aimed);
  return tg_entry_point(p, ops);
}

static void plan_request(Planner *p, throng_state id, const Program *program) {
  const State *state = &p->chart->states[id];
  if (p->plan->features.watched) {
    Op show = {.kind = DO_SHOW, .index = id, .value.bits = 1};
    program = then(p, tg_entry_point(p, (Ops){&show, 1}), program);
  }
  if (!is_history(state)) program = either(p, in_state(p, id), NULL, program);
  p->plan->requests[id] = either(p, tg_enabled(p, (Ids){&id, 1}), program, NULL);
}

/* A later region that is active shows that the parallel state was not entered anew. */
static Way way_to_region(Planner *p, Ids regions, uint32_t index, Way inside) {
  Way way = {then(p, inside.approach, along(p, tg_plan_regions(p, regions, 0, index))),
             inside.rest};
  const Program *later = along(p, tg_plan_regions(p, regions, index + 1, regions.count));
  if (later)
    way.rest = either(p, in_state(p, regions.items[index + 1]), NULL, then(p, later, way.rest));
  return way;
}

static void plan_histories(Planner *p, throng_state parent, Way inside, const Program *cleared) {
  const State *state = &p->chart->states[parent];
  for (uint32_t i = 0; i < state->histories.count; i++) {
    throng_state id = state->histories.items[i];
    const Program *back = along(p, tg_plan_return(p, &p->chart->states[id]));
    const Program *program = then(p, then(p, inside.approach, back), inside.rest);
    if (cleared)
      program =
          either(p, in_state(p, parent),
                 then(p, cleared, along(p, tg_plan_entries(p, state, (Ids){&id, 1}))), program);
    plan_request(p, id, program);
  }
}

/* `inside` leads to the state and enters it. */
static void plan_below(Planner *p, throng_state parent, Way inside) {
  const State *state = &p->chart->states[parent];
  const Program *cleared = is_parallel(state) ? NULL : clear(p, parent);
  plan_histories(p, parent, inside, cleared);
  if (cleared)
    inside.approach =
        either(p, parent == ROOT ? NULL : in_state(p, parent), cleared, inside.approach);
  for (uint32_t i = 0; i < state->children.count && !p->overflowed; i++) {
    throng_state id = state->children.items[i];
    const State *child = &p->chart->states[id];
    Way way = cleared ? inside : way_to_region(p, state->children, i, inside);
    plan_request(p, id,
                 then(p, then(p, way.approach, along(p, tg_plan_entry(p, child))), way.rest));
    if (child->children.count)
      plan_below(p, id,
                 (Way){then(p, way.approach, along(p, tg_plan_arrival(p, child))), way.rest});
  }
}

void tg_plan_requests(Planner *p) {
  if (!p->plan->extra.request) return;
  p->plan->requests = NEW(p->pool.arena, const Program *, p->chart->about.states + 1);
  plan_below(p, ROOT, (Way){0});
}

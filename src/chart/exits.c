/* The ops that leave states: history is recorded first, then states exit from the inside out. */
#include "chart/planner.h"

void tg_set_id(Planner *p, uint32_t region, uint32_t id, Ops *ops) {
  uint32_t store = p->chart->regions.items[region].store;
  PUSH(p->scratch, *ops, (Op){.kind = DO_SET, .store = store, .value.bits = id});
}

void tg_run_within(Planner *p, const State *state, const Program *actions, Ops *ops) {
  if (!actions) return;
  if (is_observed(p, state->region)) tg_set_id(p, state->region, state->id, ops);
  PUSH(p->scratch, *ops, (Op){.kind = DO_RUN, .body = actions});
}

void tg_cancel_timers(Planner *p, const State *state, Ops *ops) {
  for (uint32_t i = 0; i < state->timers.count; i++) {
    uint32_t slot = state->timers.items[i].slot, store = p->chart->slots.items[slot].store;
    PUSH(p->scratch, *ops,
         (Op){.kind = DO_SET, .store = store, .index = slot + 1, .value.bits = DEADLINE_NONE});
  }
}

static void save_region(Planner *p, uint32_t region, uint32_t record, Ops *ops) {
  uint32_t ids = p->chart->regions.items[region].store;
  PUSH(p->scratch, *ops, copy_store(record, ids));
}

static void record_histories(Planner *p, const State *state, const State *from, Ops *ops) {
  for (uint32_t i = 0; i < state->histories.count; i++) {
    const State *history = &p->chart->states[state->histories.items[i]];
    save_region(p, state->region, history->record, ops);
    if (history->about.kind != THRONG_DEEP_HISTORY) continue;
    for (uint32_t region = from->regions_begin; region < from->regions_end; region++)
      save_region(p, region, deep_record(state, history, region), ops);
  }
}

static void leave_each_region(Planner *p, const State *state, Ops *ops) {
  for (uint32_t i = state->children.count; i-- > 0;)
    PUSH(p->scratch, *ops, p->leave[p->chart->states[state->children.items[i]].region].follow);
}

/* All the ways out of a wide state share one program. */
static void leave_leaf(Planner *p, const State *leaf, Ops *ops) {
  if (p->plan->extra.previous)
    PUSH(p->scratch, *ops,
         (Op){.kind = DO_SET,
              .store = p->plan->extra.previous + leaf->region,
              .value.bits = leaf->id});
  if (leaf->children.count <= FEW_REGIONS) {
    leave_each_region(p, leaf, ops);
    return;
  }
  const Program **shared = &p->leave_all[leaf - p->chart->states];
  if (!*shared) {
    Ops all = {0};
    leave_each_region(p, leaf, &all);
    *shared = tg_program(&p->pool, all.items, all.count);
  }
  tg_run_hidden(p, *shared, ops);
}

/* With no domain, the whole region is left. */
void tg_plan_exits(Planner *p, const State *from, const State *domain, Ops *ops) {
  const throng_chart *chart = p->chart;
  uint32_t seam = 0;
  for (const State *state = from; state != domain; state = outward(chart, state)) {
    record_histories(p, state, from, ops);
    tg_fold(p, state, ops, &seam);
  }
  if (is_leaf(from)) {
    leave_leaf(p, from, ops);
  } else {
    Op below = tg_plan_exits_below(p, from);
    PUSH(p->scratch, *ops, below);
  }
  seam = 0;
  for (const State *state = from; state != domain; state = outward(chart, state)) {
    tg_spend(p->scratch, STEPS_FOR_A_STATE);
    tg_run_within(p, state, p->on_exit[state - chart->states], ops);
    tg_cancel_timers(p, state, ops);
    tg_fold(p, state, ops, &seam);
  }
  if (!domain || is_observed(p, from->region))
    tg_set_id(p, from->region, domain ? domain->id : 0, ops);
}

/* The leaves below a landing share a branch, which forks again. */
static Fork fork_exits(Planner *p, const State *top, const State *domain) {
  const Region *region = &p->chart->regions.items[top->region];
  Fork fork = tg_begin_fork(p, top, region->store);
  MoveDraft draft = {.region = top->region, .domain = NO_DOMAIN};
  for (uint32_t id = top->id; id <= top->last_id && !p->overflowed; id++) {
    const State *from = &p->chart->states[region->states.items[id]];
    if (!is_leaf(from) && (from == top || !is_landing(from))) continue;
    draft.ops[EXITS].count = 0;
    tg_plan_exits(p, from, domain, &draft.ops[EXITS]);
    Item move = tg_finish_move(p, &draft);
    for (uint32_t below = id; below <= from->last_id; below++)
      if (is_leaf(&p->chart->states[region->states.items[below]]))
        tg_add_branch(p, &fork, below, move);
    id = from->last_id;
  }
  return fork;
}

Op tg_plan_exits_below(Planner *p, const State *domain) {
  Fork *fork = &p->exits_below[domain - p->chart->states];
  if (!fork->follow.moves) *fork = fork_exits(p, domain, domain);
  return fork->follow;
}

void tg_plan_leaving(Planner *p) {
  const Ids *inside_out = &p->chart->regions_post_order;
  p->exits_below = NEW(p->scratch, Fork, p->chart->about.states + 1);
  p->leave_all = NEW(p->scratch, const Program *, p->chart->about.states + 1);
  p->leave = NEW(p->scratch, Fork, inside_out->count);
  for (uint32_t i = 0; i < inside_out->count; i++)
    p->leave[inside_out->items[i]] =
        fork_exits(p, &p->chart->states[p->chart->regions.items[inside_out->items[i]].top], NULL);
  p->plan->stop = p->leave[ROOT].follow;
}

static void forget_within(Planner *p, throng_state id, Ops *ops) {
  const throng_chart *chart = p->chart;
  tg_spend(p->scratch, UINT64_C(4) * (chart->states[id].last - chart->states[id].order));
  for (uint32_t order = chart->states[id].order; order <= chart->states[id].last; order++) {
    const State *state = &chart->states[chart->by_order[order]];
    if (is_history(state)) PUSH(p->scratch, *ops, (Op){.kind = DO_SET, .store = state->record});
  }
}

void tg_plan_reset(Planner *p, const Transition *transition, Ops *ops) {
  if (transition->reset & THRONG_RESET_SOURCE) forget_within(p, transition->source, ops);
  if (!(transition->reset & THRONG_RESET_TARGET)) return;
  for (uint32_t i = 0; i < transition->targets.count; i++)
    forget_within(p, transition->targets.items[i], ops);
}

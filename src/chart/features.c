/* The ops that a population's features and hooks add to entries, exits, transitions and updates. */
#include "chart/planner.h"

static void mark(Planner *p, uint32_t set, Ops *ops) {
  if (p->plan->change_sets) PUSH(p->scratch, *ops, (Op){.kind = DO_MARK, .index = set});
}

/* A hook with no state of its own watches those that `general` says it does. */
static void call_watchers(Planner *p, throng_occasion on, Value states, bool own, bool general,
                          Ops *ops) {
  const Features *features = &p->plan->features;
  for (uint32_t i = 0; i < features->watch_count; i++) {
    const Watch *watch = &features->watches[i];
    if (watch->on == on &&
        (watch->state == ROOT ? general : own && watch->state == source_in(states)))
      PUSH(p->scratch, *ops,
           call_hook(p->chart->about.callees + 1 + i, source_in(states), target_in(states)));
  }
}

const Program *tg_entering(Planner *p, throng_state id, const Program *actions) {
  Ops ops = {0};
  mark(p, entered_set(id), &ops);
  if (p->plan->features.watched && p->plan->features.watched[id]) {
    PUSH(p->scratch, ops, (Op){.kind = DO_SHOW, .index = id});
    p->plan->tracks_event = true; /* any agent's may be asked for */
  }
  if (id != ROOT && p->plan->extra.stamp_of)
    PUSH(p->scratch, ops, (Op){.kind = DO_STAMP, .store = p->plan->extra.stamp_of[id]});
  append_program(p->scratch, &ops, actions);
  call_watchers(p, THRONG_ON_ENTRY, state_pair(id, 0), true, id != ROOT, &ops);
  return tg_program(&p->pool, ops.items, ops.count);
}

static void plan_state(Planner *p, throng_state id) {
  const State *state = &p->chart->states[id];
  Ops exit = {0};
  p->on_entry[id] = tg_entering(p, id, state->on_entry);
  mark(p, exited_set(id), &exit);
  call_watchers(p, THRONG_ON_EXIT, state_pair(id, 0), true, id != ROOT, &exit);
  append_program(p->scratch, &exit, state->on_exit);
  p->on_exit[id] = tg_program(&p->pool, exit.items, exit.count);
}

static void plan_update(Planner *p, throng_state id) {
  Ops ops = {0};
  append_program(p->scratch, &ops, p->chart->states[id].on_update);
  call_watchers(p, THRONG_ON_UPDATE, state_pair(id, 0), true, id == ROOT, &ops);
  const Program *program = tg_entry_point(p, ops);
  if (!program) return;
  Op if_enabled = {.kind = DO_IF, .expr = tg_enabled(p, (Ids){&id, 1}), .body = program};
  if (if_enabled.expr) program = tg_entry_point(p, (Ops){&if_enabled, 1});
  PUSH(p->pool.arena, p->plan->updates, (Update){id, program});
  p->plan->unwatched_writes |= program->writes;
}

static void survey_callbacks(Planner *p) {
  const throng_chart *chart = p->chart;
  Plan *plan = p->plan;
  for (uint32_t i = 0; i < chart->callees.count; i++)
    p->host_acts |= !chart->callees.items[i].is_guard;
  for (size_t i = 0; i < plan->features.watch_count; i++)
    p->host_acts |= plan->features.watches[i].on != THRONG_ON_UPDATE;
  if (p->host_acts) plan->unwatched_writes = UINT64_MAX;
  bool host_reads_event = p->host_acts || chart->callees.count;
  plan->tracks_event = chart->tracks_event || plan->features.trace || host_reads_event;
  plan->clears_event = chart->reads_any_event || host_reads_event;
  for (size_t i = 0; i < plan->features.array_count; i++) {
    throng_column column = plan->features.arrays[i].column;
    for (uint32_t axis = 0; axis <= dimensions_of(chart->columns[column].type); axis++)
      plan->unwatched_writes |= column_bit(column + axis);
  }
}

void tg_plan_features(Planner *p) {
  const throng_chart *chart = p->chart;
  survey_callbacks(p);
  tg_plan_enabling(p);
  p->on_entry = NEW(p->scratch, const Program *, chart->about.states + 1);
  p->on_exit = NEW(p->scratch, const Program *, chart->about.states + 1);
  for (uint32_t order = 0; order <= chart->about.states; order++) {
    if (is_history(&chart->states[chart->by_order[order]])) continue;
    plan_state(p, chart->by_order[order]);
    plan_update(p, chart->by_order[order]);
  }
}

void tg_note_exits(Planner *p, throng_state domain, Ops *ops) {
  mark(p, entered_set(ROOT), ops);
  if (p->plan->extra.ties) PUSH(p->scratch, *ops, (Op){.kind = DO_RELEASE, .index = domain});
  if (p->chart->deferred_store) PUSH(p->scratch, *ops, (Op){.kind = DO_RETRY});
}

void tg_note_transition(Planner *p, throng_state source, throng_state target,
                        const Transition *transition, Ops *ops) {
  Value states = state_pair(source, target);
  if (p->plan->features.trace)
    PUSH(p->scratch, *ops,
         (Op){.kind = DO_RECORD, .value = states, .index = transition && transition->events.count});
  call_watchers(p, THRONG_ON_TRANSITION, states, transition != NULL, true, ops);
}

/* State components. Whenever one starts or stops holding, its column is rebuilt from the value that
   it had before any held. That is a plain save and restore unless several can hold at once. */
#include "chart/expression.h"

typedef struct {
  throng_column column;
  LIST(Holder) holders; /* in document order */
  uint64_t signature;
  const Program *save, *restore;
} Held;

/* What a state does about its components on the way in, or out. Releases come first. */
typedef struct {
  Ops releases, acquisitions;
} Handover;

typedef struct {
  Handover entering, exiting;
} Handovers;

static void check_holder(Compiler *c, const Held *all, throng_column id, Holder holder,
                         throng_location where) {
  const Held *held = &all[id];
  const char *name = c->chart->columns[id].name;
  bool mixed = all[c->chart->columns[id].part_of].holders.count;
  for (uint32_t i = 1; i <= dimensions_of(c->columns[id].type); i++)
    mixed |= all[id + i].holders.count > 0;
  if (held->holders.count == MAX_COMPONENTS_OF_A_COLUMN)
    tg_fail(c, THRONG_PROBLEM_LIMIT, where, "the column '%s' has more than %d components", name,
            MAX_COMPONENTS_OF_A_COLUMN);
  if (mixed)
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, where,
            "components set both a whole vector and one axis of it: '%s'", name);
  bool is_repeated = false;
  for (uint32_t i = held->holders.count;
       !is_repeated && i-- > 0 && held->holders.items[i].state == holder.state;)
    is_repeated = held->holders.items[i].while_inactive == holder.while_inactive;
  if (is_repeated)
    tg_fail(c, THRONG_PROBLEM_DUPLICATE, where, "the state has two components for '%s'", name);
  if (holder.while_inactive && c->chart->columns[id].local_to)
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, where,
            "'%s' is local, so it cannot have a component for an inactive state", name);
}

static void add_holder(Compiler *c, Held *all, throng_state state,
                       const throng_component *component) {
  Scope scope = tg_scope_of(c, state);
  scope.where = place_or(component->where, scope.where);
  throng_column id = tg_writable_column(c, component->column, scope);
  if (is_blank(component->expr))
    tg_fail(c, THRONG_PROBLEM_STRUCTURE, scope.where, "the component has no value");
  if (!id || is_blank(component->expr)) return;
  if (component->while_inactive) scope.state = ROOT; /* where no local column is sure to be valid */
  Ops ops = {0};
  tg_assign(c, id, tg_parse(c, component->expr, scope), scope, &ops);
  Holder holder = {state, component->while_inactive, tg_program(&c->pool, ops.items, ops.count)};
  check_holder(c, all, id, holder, scope.where);
  all[id].column = id;
  PUSH(c->pool.arena, all[id].holders, holder);
  uint64_t traits[] = {all[id].signature, throng_symbol_of(c->chart->states[state].about.name),
                       throng_symbol_of(component->expr), holder.while_inactive};
  all[id].signature = tg_hash(traits, sizeof traits);
}

static void add_saved_value(Compiler *c, Held *held) {
  throng_type type = type_of(&c->columns[held->column]);
  uint32_t axes = dimensions_of(type), count = MAX(axes, 1);
  Op save[3], restore[3];
  for (uint32_t i = 0; i < count; i++) {
    throng_column column = held->column + (axes ? 1 + i : 0);
    uint32_t saved = tg_add_store(c, (uint32_t)throng_type_size(axes ? THRONG_F32 : type), 0);
    Upkeep *upkeep = &c->chart->upkeep[column];
    upkeep->saved = saved;
    upkeep->signature = held->signature;
    upkeep->holders.items = held->holders.items;
    upkeep->holders.count = held->holders.count;
    save[i] = copy_store(saved, column);
    restore[i] = copy_store(column, saved);
    restore[i].writes = column_bit(column);
  }
  held->save = tg_program(&c->pool, save, count);
  held->restore = tg_program(&c->pool, restore, count);
}

static bool can_hold_together(const throng_chart *chart, const Holder *a, const Holder *b) {
  const State *first = &chart->states[a->state], *second = &chart->states[b->state];
  if (a->while_inactive && b->while_inactive) return true;
  if (a->while_inactive) return !contains(first, second);
  return b->while_inactive ? !contains(second, first) : can_overlap(chart, first, second);
}

static const Expr *holds(Compiler *c, const Holder *holder) {
  const Expr *active = tg_in_state(c, holder->state, (Scope){.place = IN_ACTION});
  return holder->while_inactive ? tg_apply(&c->pool, OP_NOT, active, NULL, NULL) : active;
}

static void rebuild(Compiler *c, const Held *held, const Holder *changed, bool acquires, Ops *ops) {
  Ops applications = {0};
  const Expr *others_hold = NULL;
  tg_spend(&c->scratch,
           held->holders.count * (UINT64_C(6) + c->chart->states[changed->state].depth / 2));
  for (const Holder *holder = held->holders.items;
       holder < held->holders.items + held->holders.count; holder++) {
    if (holder == changed && acquires) append_program(&c->scratch, &applications, holder->apply);
    if (holder == changed || !can_hold_together(c->chart, changed, holder)) continue;
    Op apply = {.kind = DO_IF, .expr = holds(c, holder), .body = holder->apply};
    others_hold = tg_combine(&c->pool, OP_OR, others_hold, apply.expr);
    PUSH(&c->scratch, applications, apply);
  }
  if (acquires && others_hold)
    PUSH(&c->scratch, *ops,
         (Op){.kind = DO_IF, .expr = others_hold, .body = held->restore, .otherwise = held->save});
  else
    append_program(&c->scratch, ops, acquires ? held->save : held->restore);
  append_program(&c->scratch, ops, tg_program(&c->pool, applications.items, applications.count));
}

/* It runs between microsteps, so its tests need no region to be observed. */
static const Program *plan_rebuild(Compiler *c, const Held *held) {
  Ops ops = {0};
  append_program(&c->scratch, &ops, held->save);
  for (const Holder *holder = held->holders.items;
       holder < held->holders.items + held->holders.count; holder++) {
    Op op = {.kind = DO_IF, .expr = tg_in_state(c, holder->state, (Scope){.place = IN_GUARD})};
    *(holder->while_inactive ? &op.otherwise : &op.body) = holder->apply;
    PUSH(&c->scratch, ops, op);
  }
  return tg_program(&c->pool, ops.items, ops.count);
}

static void hand_over(Compiler *c, Held *held, Handovers *by_state) {
  add_saved_value(c, held);
  c->chart->upkeep[held->column].rebuild = plan_rebuild(c, held);
  Ops *at_start = &by_state[ROOT].entering.acquisitions;
  uint32_t before = at_start->count;
  for (const Holder *holder = held->holders.items;
       holder < held->holders.items + held->holders.count; holder++) {
    Handovers *own = &by_state[holder->state];
    rebuild(c, held, holder, true,
            holder->while_inactive ? &own->exiting.acquisitions : &own->entering.acquisitions);
    rebuild(c, held, holder, false,
            holder->while_inactive ? &own->entering.releases : &own->exiting.releases);
    if (!holder->while_inactive) continue;
    if (at_start->count == before) append_program(&c->scratch, at_start, held->save);
    append_program(&c->scratch, at_start, holder->apply);
  }
}

static void append_handover(Compiler *c, Ops *ops, const Handover *handover) {
  append_program(&c->scratch, ops,
                 tg_program(&c->pool, handover->releases.items, handover->releases.count));
  append_program(&c->scratch, ops,
                 tg_program(&c->pool, handover->acquisitions.items, handover->acquisitions.count));
}

static void wrap_state(Compiler *c, throng_state id, const Handovers *handovers) {
  State *state = &c->chart->states[id];
  Ops arrival = {0}, entry = {0}, exit = {0};
  append_program(&c->scratch, &arrival, state->on_reset);
  append_program(&c->scratch, &arrival, state->on_entry);
  state->on_arrival = tg_program(&c->pool, arrival.items, arrival.count);
  append_program(&c->scratch, &entry, state->on_reset);
  append_handover(c, &entry, &handovers->entering);
  append_program(&c->scratch, &entry, state->on_entry);
  append_program(&c->scratch, &exit, state->on_exit);
  append_handover(c, &exit, &handovers->exiting);
  state->on_entry = tg_program(&c->pool, entry.items, entry.count);
  state->on_exit = tg_program(&c->pool, exit.items, exit.count);
}

void tg_translate_components(Compiler *c) {
  throng_chart *chart = c->chart;
  Held *all = NEW(&c->scratch, Held, chart->about.columns + 1);
  for (uint32_t order = 1; order <= chart->about.states; order++) {
    throng_components components = c->states[chart->by_order[order]].components;
    for (size_t i = 0; i < components.count; i++)
      add_holder(c, all, chart->by_order[order], &components.items[i]);
  }
  if (c->trial || c->builder->errors.count) return;
  Handovers *by_state = NEW(&c->scratch, Handovers, chart->about.states + 1);
  for (throng_column id = 1; id <= chart->about.columns; id++)
    if (all[id].holders.count) hand_over(c, &all[id], by_state);
  for (throng_state id = ROOT; id <= chart->about.states; id++) wrap_state(c, id, &by_state[id]);
}

/* Turns the ops of a transition into a move and its routine. */
#include "chart/planner.h"

#include <string.h>

bool tg_is_new(Planner *p, Map *ids, const void *value, size_t size, uint32_t next_id) {
  MapEntry *entry = tg_map_entry(p->scratch, ids, value, size);
  if (entry->id) return false;
  entry->id = next_id;
  p->overflowed |=
      next_id >= (ids == &p->move_ids || ids == &p->routine_ids ? MAX_MOVES : MAX_TESTS);
  return true;
}

static void remove_op(Ops *ops, uint32_t index) {
  memmove(&ops->items[index], &ops->items[index + 1], (--ops->count - index) * sizeof(Op));
}

static bool has_op(const Ops *ops, OpKind kind, uint32_t index) {
  for (uint32_t i = 0; i < ops->count; i++)
    if (ops->items[i].kind == kind && ops->items[i].index == index) return true;
  return false;
}

/* What it does is unknown, so nothing may be moved ahead of it. */
static bool is_hidden(const Op *op) { return op->kind == DO_RUN && op->index; }

void tg_run_hidden(Planner *p, const Program *program, Ops *ops) {
  if (program) PUSH(p->scratch, *ops, (Op){.kind = DO_RUN, .body = program, .index = 1});
}

void tg_fold(Planner *p, const State *state, Ops *ops, uint32_t *seam) {
  if (!is_landing(state)) return;
  if (*seam) {
    uint32_t first = *seam - 1, count = ops->count - first;
    ops->count = first;
    if (count) tg_run_hidden(p, tg_program(&p->pool, &ops->items[first], count), ops);
  }
  *seam = ops->count + 1;
}

/* The id is written before any op runs, so none may depend on the old one. */
static void hoist_id(const Planner *p, MoveDraft *draft, Move *move) {
  const Region *region = &p->chart->regions.items[draft->region];
  bool is_left =
      is_domain(draft->domain) && p->chart->states[draft->domain].region != draft->region;
  if (is_left || is_observed(p, draft->region) ||
      has_op(&draft->ops[EXITS], DO_COPY, region->store) ||
      has_op(&draft->ops[EXITS], DO_FOLLOW, draft->region))
    return;
  for (Ops *ops = draft->ops; ops < draft->ops + PHASES; ops++) {
    for (uint32_t i = 0; i < ops->count; i++) {
      if (ops->items[i].kind != DO_SET || ops->items[i].store != region->store) continue;
      move->id = (uint16_t)ops->items[i].value.bits;
      move->kept_id = 0;
      remove_op(ops, i);
      return;
    }
  }
}

/* tg_cancel_timers leaves the slot in `index`, counted from 1. */
static bool is_cancel(const Op *op) { return op->kind == DO_SET && op->index; }

static void drop_needless_cancels(const Planner *p, MoveDraft *draft) {
  Ops *exits = &draft->ops[EXITS];
  for (uint32_t i = exits->count; i-- > 0;) {
    if (!is_cancel(&exits->items[i])) continue;
    tg_spend(p->scratch, draft->ops[ENTRIES].count + exits->count);
    if (has_op(&draft->ops[ENTRIES], DO_ARM, exits->items[i].index - 1)) remove_op(exits, i);
  }
}

static bool hoist_timer_from(const Planner *p, Ops *ops, Move *move) {
  for (uint32_t i = 0; i < ops->count; i++) {
    const Op *op = &ops->items[i];
    bool arms = op->kind == DO_ARM && !op->expr && op->value.bits < NEAR_DELAY;
    if (!arms && !is_cancel(op)) continue;
    move->timer_store = (uint16_t)(arms ? p->chart->slots.items[op->index].store : op->store);
    move->timer_lanes = LANE_MASK;
    move->delay = arms ? op->value.u32 : 0;
    move->cancels = arms ? 0 : DEADLINE_NONE;
    remove_op(ops, i);
    return true;
  }
  return false;
}

/* Regions that are left cancel their timers later on, and may share a slot with this one. */
static void hoist_timer(const Planner *p, MoveDraft *draft, Move *move) {
  const Ops *exits = &draft->ops[EXITS];
  for (uint32_t i = 0; i < exits->count; i++)
    if (exits->items[i].kind == DO_FOLLOW) return;
  if (!hoist_timer_from(p, &draft->ops[ENTRIES], move))
    hoist_timer_from(p, &draft->ops[EXITS], move);
}

static uint32_t make_routine(Planner *p, const MoveDraft *draft, Item *wakes) {
  Routine routine = {0};
  bool any = false;
  for (size_t phase = 0; phase < PHASES; phase++) {
    const Program *program = tg_entry_point(p, draft->ops[phase]);
    if (!program) continue;
    any = true;
    routine.programs[phase] = program;
    routine.ranks[phase] = draft->ranks[phase];
    for (uint64_t columns = program->writes; columns; columns &= columns - 1)
      *wakes |= p->column_watchers[lowest_bit(columns)];
  }
  return any ? INDEX_IN(p, routines, routine_ids, routine) : 0;
}

/* Transitions with the same effect share a move, unless a probe must tell them apart. */
static uint32_t index_of(Planner *p, Move move, uint32_t origin) {
  struct {
    Move move;
    uint64_t origin;
  } key = {move, p->plan->features.watched ? origin : 0};
  if (!tg_is_new(p, &p->move_ids, &key, sizeof key, p->moves.count))
    return map_id(&p->move_ids, &key, sizeof key);
  PUSH(p->scratch, p->moves, move);
  PUSH(p->scratch, p->move_origins, origin);
  return p->moves.count - 1;
}

Item tg_finish_move(Planner *p, MoveDraft *draft) {
  Move move = {.kept_id = UINT16_MAX, .domain = draft->domain, .contested = draft->contested};
  bool is_plain = true;
  for (uint32_t i = 0; i < draft->ops[EXITS].count; i++)
    is_plain &= !is_hidden(&draft->ops[EXITS].items[i]);
  if (is_plain) hoist_id(p, draft, &move);
  if (is_plain && !p->host_acts) { /* the host's code may ask about timers */
    drop_needless_cancels(p, draft);
    hoist_timer(p, draft, &move);
  }
  Item wakes = draft->wakes;
  uint32_t routine = make_routine(p, draft, &wakes) % MAX_MOVES;
  move.routine = make_item(0, routine);
  move.summary = (uint64_t)(routine != 0) << (32 + routine % 32) | wakes;
  return make_item(0, index_of(p, move, draft->origin) % MAX_MOVES);
}

const Program *tg_entry_point(Planner *p, Ops ops) {
  const Program *program = tg_program(&p->pool, ops.items, ops.count);
  if (program) p->plan->depth = MAX(p->plan->depth, program->depth);
  return program;
}

Fork tg_begin_fork(Planner *p, const State *top, uint32_t store) {
  return (Fork){.follow = {.kind = DO_FOLLOW,
                           .store = store,
                           .index = top->region,
                           .value = state_pair(top->id, top->last_id),
                           .moves = NEW(p->pool.arena, Item, top->last_id - top->id + 2)}};
}

void tg_add_branch(Planner *p, Fork *fork, uint32_t id, Item move) {
  const Move *taken = &p->moves.items[tag_of(move)];
  ((Item *)fork->follow.moves)[branch_for(fork->follow.value, id)] = move;
  fork->wakes |= wakes_of(taken->summary);
  for (size_t phase = 0; phase < PHASES; phase++) {
    const Program *program = p->routines.items[tag_of(taken->routine)].programs[phase];
    if (!program) continue;
    fork->follow.depth = MAX(fork->follow.depth, program->depth);
    fork->follow.writes |= program->writes;
  }
}

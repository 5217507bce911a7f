/* Taking moves: one pass writes ids and deadlines, then each routine runs once over its lanes. */
#include "lanes/lists.h"
#include "step/effects.h"
#include "step/passes.h"

/* What taking moves leaves to do: an item in each list for every move. */
typedef struct {
  Item *routines, *woken;
} Sequel;

ALWAYS_INLINE uint64_t take_sized(const Stepper *s, void *ids, bool wide, bool timed, Items list,
                                  Sequel sequel) {
  const Move *moves = s->plan->moves;
  uint8_t *const *stores = s->stores;
  const uint32_t *now = s->now, shared_now = *now;
  uint64_t summary = 0;
  for (size_t i = 0; i < list.count; i++) {
    const uint32_t lane = lane_of(list.items[i]);
    const Move *move = &moves[tag_of(list.items[i])];
    summary |= move->summary;
    sequel.woken[i] = lane | wakes_of(move->summary);
    sequel.routines[i] = lane | move->routine;
    ((uint32_t *)stores[move->timer_store])[lane & move->timer_lanes] =
        ((timed ? now[lane] : shared_now) + move->delay) | move->cancels;
    if (wide)
      ((uint16_t *)ids)[lane] = move->id | (((uint16_t *)ids)[lane] & move->kept_id);
    else
      ((uint8_t *)ids)[lane] = (uint8_t)(move->id | (((uint8_t *)ids)[lane] & move->kept_id));
  }
  return summary;
}

/* Returns the summary of all the moves. */
static uint64_t take(const Stepper *s, uint32_t index, Items list, Sequel sequel) {
  const RegionPlan *region = &s->plan->regions[index];
  void *ids = s->stores[region->store];
  if (region->wide_ids)
    return s->now_mask ? take_sized(s, ids, true, true, list, sequel)
                       : take_sized(s, ids, true, false, list, sequel);
  return s->now_mask ? take_sized(s, ids, false, true, list, sequel)
                     : take_sized(s, ids, false, false, list, sequel);
}

/* While there are few routines, a vector pass for each beats sorting. */
static Groups group_by_routine(Stepper *s, Items list, uint32_t bits) {
  if (s->plan->routine_count > 32 || bit_count(bits) > SIMD_LANES)
    return tg_group(s, keep_bits(list, ~(Item)LANE_MASK, borrow(s, list.count)), NULL, 0);
  Groups groups = {borrow_bytes(s, bit_count(bits) * sizeof(Group)), 0};
  if (bit_count(bits) > 2) list = keep_bits(list, ~(Item)LANE_MASK, borrow(s, list.count));
  for (Item *out = borrow(s, list.count); bits; bits &= bits - 1) {
    Items lanes = keep_tags(list, bits & (0 - bits), out);
    groups.items[groups.count++] = (Group){lanes, lowest_bit(bits)};
    out += lanes.count;
  }
  return groups;
}

/* For groups that have no lane in common. */
static void run_in_turn(Stepper *s, Groups groups) {
  for (const Group *group = groups.items; group != groups.items + groups.count; group++) {
    const Routine *routine = &s->plan->routines[group->key];
    for (size_t phase = 0; phase < PHASES; phase++)
      if (routine->programs[phase]) tg_run(s, routine->programs[phase], group->list);
  }
}

/* A Shell sort: there are few tasks as a rule, and qsort may allocate. */
static void sort_by_rank(Task *tasks, size_t count) {
  for (size_t gap = count / 4 + 1; gap; gap = gap == 2 ? 1 : gap / 3) {
    for (size_t i = gap; i < count; i++) {
      Task task = tasks[i];
      size_t at = i;
      for (; at >= gap && tasks[at - gap].rank > task.rank; at -= gap) tasks[at] = tasks[at - gap];
      tasks[at] = task;
    }
  }
}

static void run_by_rank(Stepper *s, Groups groups) {
  size_t count = 0;
  for (const Group *group = groups.items; group < groups.items + groups.count; group++) {
    const Routine *routine = &s->plan->routines[group->key];
    for (size_t phase = 0; phase < PHASES; phase++) {
      if (routine->programs[phase])
        s->tasks[count++] = (Task){routine->ranks[phase], routine->programs[phase], group->list};
    }
  }
  sort_by_rank(s->tasks, count);
  for (size_t i = 0; i < count; i++) tg_run(s, s->tasks[i].program, s->tasks[i].list);
}

void tg_take_choices(Stepper *s, bool disjoint) {
  if (RARELY(s->traffic)) tg_show_choices(s);
  uint32_t total = 0;
  for (uint32_t i = 0; i < s->choice_count; i++) total += s->choices[i].moves.count;
  Item *routines = borrow(s, total), twice = 0;
  Sequel sequel = {routines, borrow(s, total)};
  uint64_t all = 0;
  s->woken.count = 0;
  for (const Choice *choice = s->choices; choice < s->choices + s->choice_count; choice++) {
    uint64_t summary = take(s, choice->region, choice->moves, sequel);
    if (wakes_of(summary))
      s->woken.count += keep_bits((Items){sequel.woken, choice->moves.count}, ALL_REGIONS,
                                  s->woken.items + s->woken.count)
                            .count;
    twice |= wakes_of(all & summary);
    all |= summary;
    sequel.routines += choice->moves.count;
  }
  s->woken_regions = wakes_of(all);
  if (twice && !disjoint) tg_merge_woken(s);
  s->moved |= total > 0;
  if (!routine_bits_of(all)) return;
  Groups groups = group_by_routine(s, (Items){routines, total}, routine_bits_of(all));
  if (disjoint)
    run_in_turn(s, groups);
  else
    run_by_rank(s, groups);
}

/* The move that leads here has already woken all that these moves might. */
void tg_follow(Stepper *s, const Op *op, Items list) {
  const uint32_t region = op->index, store = op->store;
  const Item *moves = op->moves;
  const Value range = op->value;
  uint8_t *top = s->stack;
  const void *ids = s->stores[store];
  bool wide = s->plan->regions[region].wide_ids;
  touch(s, store, list.count);
  Items taken = {borrow(s, list.count), list.count};
  for (uint32_t i = 0; i < list.count; i++) {
    uint32_t lane = lane_of(list.items[i]);
    taken.items[i] = lane | moves[branch_for(range, read_id(ids, wide, lane))];
  }
  uint32_t bits = routine_bits_of(take(s, region, taken, (Sequel){taken.items, (Item *)s->stack}));
  if (bits) run_in_turn(s, group_by_routine(s, taken, bits));
  s->stack = top;
}

void tg_wake(Stepper *s, Items list) {
  for (uint32_t i = 0; i < list.count; i++)
    s->woken.items[s->woken.count++] = list.items[i] | ALL_REGIONS;
  s->woken_regions = ALL_REGIONS;
}

/* Joins the items of each lane. A stale position does no harm: the item there has another lane. */
void tg_merge_woken(Stepper *s) {
  Item *items = s->woken.items;
  uint16_t *position = s->position;
  uint32_t count = 0;
  for (uint32_t i = 0, total = s->woken.count; i < total; i++) {
    Item item = items[count] = items[i];
    uint32_t lane = lane_of(item), at = MIN(position[lane], count);
    at = lane_of(items[at]) == lane ? at : count;
    items[at] |= item;
    position[lane] = (uint16_t)at;
    count += at == count;
  }
  s->woken.count = count;
}

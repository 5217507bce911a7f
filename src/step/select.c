/* Selection: each region looks its lanes up, then runs tests until only moves are left. */
#include "lanes/lists.h"
#include "step/effects.h"
#include "step/passes.h"

/* One region's table from the entry `first` on, with a row for each tag or else one for all. */
typedef struct {
  const RegionPlan *region;
  size_t first, row_size;
} Table;

/* Decisions by kind. A test's tag is its index. */
typedef struct {
  Items moves, ranges, exprs;
} Decisions;

/* The other loops replace each item with a decision, since stores to addresses that depend on the
 * data are slow. This one then sorts those. */
ALWAYS_INLINE void file_as(Items list, Decisions *decisions, bool ranges, bool exprs) {
  const Range32 moves = {1 << LANE_BITS, IS_TEST - 1 - (1 << LANE_BITS)};
  Decisions to = *decisions;
  for (uint32_t i = 0; i < list.count; i += SIMD_LANES) {
    const Item *from = list.items + i;
    uint32_t left = list.count - i;
    to.moves.count +=
        simd_keep_between(from, left, moves, UINT32_MAX, to.moves.items + to.moves.count);
    if (ranges)
      to.ranges.count += simd_keep_between(from, left, (Range32){IS_TEST, IS_EXPR_TEST - 1},
                                           IS_EXPR_TEST - 1, to.ranges.items + to.ranges.count);
    if (exprs)
      to.exprs.count +=
          simd_keep_between(from, left, (Range32){IS_TEST | IS_EXPR_TEST, IS_EXPR_TEST - 1},
                            IS_EXPR_TEST - 1, to.exprs.items + to.exprs.count);
  }
  *decisions = to;
}

ALWAYS_INLINE void file(const RegionPlan *region, Items list, Decisions *decisions) {
  if (region->has_expr_tests)
    file_as(list, decisions, true, true);
  else
    file_as(list, decisions, true, false);
}

ALWAYS_INLINE void look_up_sized(Stepper *s, Table table, bool wide, Items list, Item *out) {
  const void *ids = s->stores[table.region->store];
  const Item *rows = table.region->table + table.first;
  Fetch fetch = fetch_ahead(&s->ahead, list.count);
  UNROLLED for (size_t i = 0; i < list.count; i++) {
    size_t item = list.items[i], lane = item & LANE_MASK;
    out[i] = (Item)lane | rows[(item >> LANE_BITS) * table.row_size + read_id(ids, wide, lane)];
    fetch_lines(&fetch, 1);
  }
}

/* Within its caller, the loop would be short of registers. */
NEVER_INLINE void look_up(Stepper *s, const Table *table, Items list, Item *out) {
  if (table->region->wide_ids)
    look_up_sized(s, *table, true, list, out);
  else
    look_up_sized(s, *table, false, list, out);
}

static void search_segments(const Stepper *s, Table table, Items list, Item *out) {
  const RegionPlan *region = table.region;
  for (size_t i = 0; i < list.count; i++) {
    Item item = list.items[i];
    uint32_t id = read_id(s->stores[region->store], region->wide_ids, lane_of(item));
    uint64_t entry = table.first + (uint64_t)tag_of(item) * table.row_size + id;
    const Segment *found = region->segments;
    for (uint32_t count = region->segment_count; count > 1; count -= count / 2)
      found += found[count / 2].start <= entry ? count / 2 : 0;
    out[i] = lane_of(item) | (region->listens[id] ? found->decision : 0);
  }
}

/* Stores are aligned, so the word that holds a value is safe to read whole. */
static void run_range_tests(const Stepper *s, Items list, Item *out) {
  const RangeTest *tests = s->plan->range_tests;
  uint8_t *const *stores = s->stores;
  touch(s, tests[tag_of(list.items[0])].store, list.count / 2);
  touch(s, tests[tag_of(list.items[list.count / 2])].store, list.count / 2);
  for (size_t i = 0; i < list.count; i++) {
    const RangeTest *test = &tests[tag_of(list.items[i])];
    uint32_t lane = lane_of(list.items[i]), at = lane * test->stride + test->offset;
    uint64_t word = 0;
    memcpy(&word, stores[test->store] + (at & ~7U), sizeof word);
    out[i] = lane | test->outcome[in_range(word << (test->shift - 8 * at) % 64, &test->range)];
  }
}

static void run_guard(Stepper *s, const Expr *guard, Items list, Item *out) {
  const ExprTest *tests = s->plan->expr_tests;
  for (uint32_t start = 0; start < list.count; start += TILE) {
    Items tile = tile_of(list, start);
    const uint8_t *passed = tg_evaluate(s, guard, tile);
    UNROLLED for (size_t i = 0; i < tile.count; i++) {
      *out++ = lane_of(tile.items[i]) | tests[tag_of(tile.items[i])].outcome[passed[i]];
    }
  }
}

static void run_expr_tests(Stepper *s, const RegionPlan *region, Items list, Item *out) {
  if (region->only_guard) {
    run_guard(s, region->only_guard, list, out);
    return;
  }
  uint8_t *top = s->stack;
  Groups groups = tg_group(s, list, &s->plan->expr_tests->guard, sizeof(ExprTest));
  for (const Group *group = groups.items; group < groups.items + groups.count; group++) {
    run_guard(s, s->plan->guards[group->key], group->list, out);
    out += group->list.count;
  }
  s->stack = top;
}

/* `spare` may be the list itself. Range tests go first, so that other guards get longer lists. */
static void choose(Stepper *s, Table table, Items list, Item *spare) {
  const RegionPlan *region = table.region;
  Decisions decisions = {{borrow(s, list.count)}};
  decisions.ranges.items = borrow(s, list.count);
  decisions.exprs.items = borrow(s, list.count);
  touch(s, region->store, list.count);
  if (RARELY(!region->table))
    search_segments(s, table, list, spare);
  else
    look_up(s, &table, list, spare);
  for (uint32_t count = list.count;;) {
    file(region, (Items){spare, count}, &decisions);
    if ((count = decisions.ranges.count) > 0) {
      run_range_tests(s, decisions.ranges, spare);
      decisions.ranges.count = 0;
    } else if ((count = decisions.exprs.count) > 0) {
      run_expr_tests(s, region, decisions.exprs, spare);
      decisions.exprs.count = 0;
    } else {
      break;
    }
  }
  s->stack = (uint8_t *)decisions.moves.items;
  borrow_bytes(s, decisions.moves.count * sizeof(Item));
  if (decisions.moves.count)
    s->choices[s->choice_count++] =
        (Choice){decisions.moves, (uint32_t)(region - s->plan->regions)};
}

static void finish(Stepper *s, uint32_t first) {
  if (s->plan->has_contests && s->choice_count > first + 1) tg_resolve_conflicts(s, first);
}

void tg_select(Stepper *s, Items round, Triggers triggers) {
  const Ids *order = &s->chart->regions_post_order;
  uint32_t first = s->choice_count, all_tags = s->plan->tags[triggers];
  Item *spare = borrow(s, round.count);
  for (uint32_t i = 0; i < order->count; i++) {
    const RegionPlan *region = &s->plan->regions[order->items[i]];
    uint32_t tags = region->tags[triggers];
    if (!tags) continue;
    Items list = tags == all_tags ? round : keep_tags(round, tags, spare);
    if (list.count) choose(s, (Table){region, 0, region->width}, list, spare);
  }
  if (RARELY(s->followed_count)) tg_show_selection(s, round, first);
  finish(s, first);
}

void tg_select_eventless(Stepper *s) {
  const Ids *order = &s->chart->regions_post_order;
  uint32_t first = s->choice_count;
  Item *spare = borrow(s, s->woken.count);
  for (uint32_t i = 0; i < order->count; i++) {
    const RegionPlan *region = &s->plan->regions[order->items[i]];
    Item bit = region_bit(order->items[i]);
    if (!region->has_eventless || !(s->woken_regions & bit)) continue;
    Items list = s->woken_regions == bit ? s->woken : keep_bits(s->woken, bit, spare);
    size_t row = (size_t)eventless_trigger(s->chart) * region->width;
    if (list.count) choose(s, (Table){region, row, 0}, list, spare);
  }
  finish(s, first);
}

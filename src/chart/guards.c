/* From guards to tests. */
#include "chart/planner.h"

static Range range_of(Interval interval) {
  uint32_t spare = 64 - 8 * interval.size;
  uint64_t low = (uint64_t)interval.low, span = (uint64_t)interval.high - low;
  return (Range){interval.floating ? INT64_MAX : 0, low << spare, span << spare | low_bits(spare)};
}

static Item range_test(Planner *p, Interval interval, Item yes, Item no) {
  RangeTest test = {.range = range_of(interval),
                    .outcome = {interval.opposite ? yes : no, interval.opposite ? no : yes},
                    .store = interval.store,
                    .stride = p->plan->stores.items[interval.store].stride,
                    .offset = interval.offset,
                    .shift = 64 - 8 * interval.size};
  uint32_t index = INDEX_IN(p, range_tests, range_test_ids, test);
  return IS_TEST | make_item(0, index % MAX_TESTS);
}

static Item expr_test(Planner *p, RegionPlan *region, const Expr *guard, Item yes, Item no) {
  region->only_guard = !region->has_expr_tests || region->only_guard == guard ? guard : NULL;
  region->has_expr_tests = true;
  ExprTest test = {INDEX_IN(p, guards, guard_ids, guard), {no, yes}};
  uint32_t index = INDEX_IN(p, expr_tests, expr_test_ids, test);
  return IS_TEST | IS_EXPR_TEST | make_item(0, index % MAX_TESTS);
}

static bool is_compound(const Expr *guard) {
  return is_operation(guard, OP_NOT) || is_operation(guard, OP_AND) || is_operation(guard, OP_OR);
}

/* A test for each comparison is faster, but scopes and disabling add several to every transition.
   So when tests run short, a guard is one test, unless that would ask the host needlessly. */
static bool stays_whole(const Planner *p, const Expr *guard) {
  enum { MANY = MAX_TESTS - MAX_TESTS / 4 };
  bool may_run_short = p->expr_tests.count + p->chart->transitions.count > MANY;
  return (p->range_tests.count > MANY || (may_run_short && is_compound(guard))) &&
         !(guard->traits & CALLS_HOST);
}

Item tg_decide(Planner *p, RegionPlan *region, const Expr *guard, Item yes, Item no) {
  if (!guard || yes == no) return yes;
  if (guard->kind == EXPR_CONSTANT) return guard->value.boolean ? yes : no;
  if (stays_whole(p, guard)) return expr_test(p, region, guard, yes, no);
  const Expr *first = guard->operands[0], *second = guard->operands[1];
  if (is_operation(guard, OP_NOT)) return tg_decide(p, region, first, no, yes);
  if (is_operation(guard, OP_AND))
    return tg_decide(p, region, first, tg_decide(p, region, second, yes, no), no);
  if (is_operation(guard, OP_OR))
    return tg_decide(p, region, first, yes, tg_decide(p, region, second, yes, no));
  Interval interval;
  if (tg_as_interval(p, guard, &interval)) {
    region->has_range_tests = true;
    return range_test(p, interval, yes, no);
  }
  return expr_test(p, region, guard, yes, no);
}

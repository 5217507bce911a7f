/* The stores of a plan: the chart's, then what its features need. */
#include "chart/planner.h"

static uint32_t add_stores(Planner *p, uint32_t count, size_t size) {
  for (uint32_t i = 0; i < count; i++)
    PUSH(p->pool.arena, p->plan->stores, (Store){.size = (uint32_t)size});
  return p->plan->stores.count - count;
}

static uint32_t add_if(Planner *p, throng_feature feature, uint32_t count, size_t size) {
  return has_feature(p->plan, feature) ? add_stores(p, count, size) : 0;
}

/* The states at one depth of a region share a stamp. */
static void add_stamps(Planner *p) {
  const throng_chart *chart = p->chart;
  FeatureStores *extra = &p->plan->extra;
  uint32_t *stamp_of = NEW(p->pool.arena, uint32_t, chart->about.states + 1);
  extra->stamps = p->plan->stores.count;
  for (const Region *region = chart->regions.items;
       region < chart->regions.items + chart->regions.count; region++) {
    uint32_t first = p->plan->stores.count;
    for (uint32_t id = region->top == ROOT ? 2 : 1; id < region->states.count; id++) {
      throng_state state = region->states.items[id], parent = chart->states[state].about.parent;
      stamp_of[state] = id == 1 || parent == ROOT ? first : stamp_of[parent] + 1;
      if (stamp_of[state] == p->plan->stores.count) add_stores(p, 1, sizeof(throng_time));
    }
  }
  extra->stamp_count = p->plan->stores.count - extra->stamps;
  extra->stamp_of = stamp_of;
}

static void add_feature_stores(Planner *p) {
  const throng_chart *chart = p->chart;
  FeatureStores *extra = &p->plan->extra;
  extra->previous = add_if(p, THRONG_WITH_PREVIOUS, chart->regions.count, sizeof(uint16_t));
  extra->disabled = add_if(p, THRONG_WITH_DISABLE, chart->about.states / 32 + 1, sizeof(uint32_t));
  extra->paused_at = add_if(p, THRONG_WITH_PAUSE, 1, sizeof(throng_time));
  extra->request = add_if(p, THRONG_WITH_REQUESTS, 1, sizeof(uint16_t));
  extra->ties = add_if(p, THRONG_WITH_TIES, 1, sizeof(uint32_t));
  extra->keys = add_if(p, THRONG_WITH_KEYS, 1, sizeof(throng_agent));
  if (has_feature(p->plan, THRONG_WITH_TIME_IN_STATE)) add_stamps(p);
  if (has_feature(p->plan, THRONG_WITH_CHANGES))
    p->plan->change_sets = exited_set(chart->about.states) + 1;
}

/* The host can set any deadline, and a paused agent keeps its own in the far stores. */
static void lay_out_slots(Planner *p) {
  Plan *plan = p->plan;
  plan->slots =
      tg_arena_copy(p->pool.arena, p->chart->slots.items, p->chart->slots.count, sizeof(Slot));
  for (Slot *slot = plan->slots; slot < plan->slots + p->chart->slots.count; slot++) {
    if (!slot->far_store)
      slot->far_store =
          add_if(p, THRONG_WITH_TIMER_CONTROL | THRONG_WITH_PAUSE, 1, sizeof(throng_time));
    if (slot->held_payload) plan->stores.items[slot->held_payload].size = plan->payload_stride;
  }
}

static void use_host_array(Planner *p, const throng_array *array) {
  uint32_t axes = dimensions_of(p->chart->columns[array->column].type);
  for (throng_column id = array->column + (axes > 0); id <= array->column + axes; id++) {
    p->plan->stores.items[id].kind = STORE_HOSTED;
    p->plan->stores.items[id].stride = (uint32_t)array->stride;
  }
}

void tg_plan_stores(Planner *p) {
  const throng_chart *chart = p->chart;
  Plan *plan = p->plan;
  for (uint32_t i = 0; i < chart->stores.count; i++)
    PUSH(p->pool.arena, plan->stores, chart->stores.items[i]);
  plan->payload_stride = origin_offset(chart) +
                         (chart->reads_origin ? (uint32_t)sizeof(throng_agent) : 0) +
                         (has_feature(plan, THRONG_WITH_SCOPES) ? (uint32_t)sizeof(Reach) : 0);
  plan->stores.items[chart->payload_store].size = plan->payload_stride;
  lay_out_slots(p);
  add_feature_stores(p);
  for (Store *store = plan->stores.items; store < plan->stores.items + plan->stores.count; store++)
    store->stride = store->kind == STORE_SHARED ? 0 : store->size;
  for (size_t i = 0; i < plan->features.array_count; i++)
    use_host_array(p, &plan->features.arrays[i]);
}

size_t tg_bytes_per_agent(const Plan *plan) {
  size_t bytes = sizeof(uint32_t); /* its generation */
  for (uint32_t i = 0; i < plan->stores.count; i++)
    if (plan->stores.items[i].kind == STORE_OWN) bytes += plan->stores.items[i].size;
  return bytes;
}

/* Hands a list of lanes to the host's code. */
#include "step/effects.h"
#include "step/passes.h"

void tg_call_host(Stepper *s, uint32_t hook, Value states, Items list, bool *passes) {
  static const uint16_t no_events[BLOCK_LANES];
  static const _Alignas(8) unsigned char no_payload[MAX_PAYLOAD];
  const Hook *bound = &s->roster->hooks[hook];
  uint32_t *restrict slots = s->call_slots, first_slot = s->first_slot;
  for (uint32_t i = 0; i < list.count; i++) slots[i] = first_slot + lane_of(list.items[i]);
  throng_call call = {
      .population = (throng_population *)s->roster,
      .slots = slots,
      .count = list.count,
      .adjacent = !passes && is_run(s, list),
      .columns = (void *const *)s->roster->stores,
      .passes = passes,
      .state = source_in(states),
      .target = target_in(states),
      .dt = s->dt,
      .context = bound->context,
      .stepper = s,
      .events = s->is_sweep ? no_events : lane_events(s),
      .payloads = s->is_sweep ? no_payload : lane_payload(s, 0),
      .first_slot = first_slot,
      .payload_stride = s->is_sweep ? 0 : s->plan->payload_stride,
  };
  s->may_act = !passes;
  bound->callback(&call);
  s->may_act = false;
}

/* The step of one block, from start to end, and the other ways into it. */
#include "lanes/lists.h"
#include "step/effects.h"
#include "step/passes.h"

static void set_time(Stepper *s, throng_time now) {
  s->block->now = now;
  s->now[0] = (uint32_t)(now - s->block->epoch);
  s->now_mask = 0;
}

static void visit(Stepper *s, uint32_t index, throng_time dt) {
  const Plan *plan = s->plan;
  s->block = &s->roster->blocks[index];
  s->block->stepper = s;
  s->first_slot = index * BLOCK_LANES;
  s->words = words_of(s->block);
  for (uint32_t i = 1; i < plan->stores.count; i++)
    if (plan->stores.items[i].kind != STORE_SCRATCH)
      s->stores[i] = s->roster->stores[i] + (size_t)s->first_slot * plan->stores.items[i].stride;
  for (uint32_t slot = 0; slot < s->chart->slots.count; slot++)
    s->deadlines[slot] = (uint32_t *)s->stores[plan->slots[slot].store];
  set_time(s, s->block->now);
  s->dt = dt;
  s->moved = false;
  if (RARELY(s->traffic)) tg_find_followed(s);
}

static void leave(Stepper *s) {
  if (s->moved) s->block->next_deadline = 0;
  s->block->stepper = NULL;
}

static void start(Stepper *s, Items fresh) {
  s->block->fresh_count -= fresh.count;
  tg_forget_event(s, fresh);
  s->choices[0] = (Choice){fresh, ROOT};
  s->choice_count = 1;
  uint8_t *top = s->stack;
  tg_take_choices(s, true);
  if (s->doomed) tg_stop_runaways(s);
  s->stack = top;
  start_counting(s, 0);
  tg_settle(s);
}

static void start_fresh(Stepper *s) {
  uint8_t *top = s->stack;
  uint64_t lanes[BLOCK_WORDS];
  for (uint32_t w = 0; w < s->words; w++) {
    lanes[w] = s->block->fresh[w] & ~s->block->paused[w];
    s->block->fresh[w] ^= lanes[w];
  }
  start(s, list_lanes(lanes, s->words, s->plan->start, borrow(s, s->lanes)));
  s->stack = top;
}

static void settle_all(Stepper *s) {
  if (s->block->fresh_count) start_fresh(s);
  tg_poll(s);
  tg_forget_event(s, s->woken);
  start_counting(s, 0);
  tg_settle(s);
  if (s->block->any_requested) tg_apply_requests(s);
}

static void deliver_inbox(Stepper *s, Buffer *inbox) {
  if ((s->block->paused_count || s->block->any_resumed) && !tg_hold_mail(s, inbox)) return;
  if (inbox->size) tg_deliver_envelopes(s, inbox->data, inbox->size);
  inbox->size = s->block->vetted_mail = 0;
}

static void step(Stepper *s, uint32_t block, throng_time end, bool next_follows) {
  if (next_follows) tg_look_ahead(s, block + 1);
  visit(s, block, end - s->roster->blocks[block].now);
  const throng_profiler *profiler = s->roster->profiler;
  if (RARELY(s->block->any_unreported)) tg_report_starved(s);
  if (s->block->alive_count) IN_ZONE(profiler, THRONG_ZONE_SETTLE, settle_all(s));
  IN_ZONE(profiler, THRONG_ZONE_MESSAGES, deliver_inbox(s, &s->roster->inboxes[block]));
  IN_ZONE(profiler, THRONG_ZONE_TIMERS, tg_advance_clock(s, end));
  set_time(s, end);
  if (s->plan->updates.count) IN_ZONE(profiler, THRONG_ZONE_UPDATE, tg_update(s));
  if (s->roster->slot_count > BLOCK_LANES) tg_note_hot_stores(s);
  if (s->ahead.count) tg_catch_up(s);
  leave(s);
}

static bool dispatch(Stepper *s, uint32_t block, uint8_t *envelope) {
  visit(s, block, 0);
  uint8_t *top = s->stack;
  Items one = {borrow(s, 1), 1};
  memcpy(one.items, envelope, sizeof(Item));
  uint32_t lane = lane_of(*one.items);
  *one.items = lane | s->plan->start;
  if (has_bit(s->block->fresh, lane)) {
    clear_bit(s->block->fresh, lane);
    start(s, one);
  }
  if (!has_bit(s->block->deaf, lane)) tg_settle_lanes(s, one);
  uint64_t handled = s->tally.messages.handled;
  tg_deliver_envelopes(s, envelope, envelope_size(s->plan));
  s->stack = top;
  leave(s);
  return s->tally.messages.handled > handled;
}

static void retire(Stepper *s, uint32_t block) {
  visit(s, block, 0);
  uint8_t *top = s->stack;
  uint32_t first = s->block->first_leaving;
  Items list = list_lanes(s->block->leaving + first, s->block->end_leaving - first, 64 * first,
                          borrow(s, s->lanes));
  tg_forget_event(s, list);
  tg_follow(s, &s->plan->stop, list);
  if (s->plan->extra.ties) tg_release_ties(s, NULL, list);
  if (s->waiting.count || s->chart->sends_store || s->chart->deferred_store)
    for (uint32_t i = 0; i < list.count; i++) tg_drop_letters(s, list.items[i]);
  while (s->waiting.count) s->is_waiting[s->waiting.items[--s->waiting.count]] = false;
  if (RARELY(s->doomed || s->block->any_unreported)) tg_report_leavers(s);
  s->stack = top;
  leave(s);
}

static void perform(Stepper *s, uint32_t block, const Task *tasks, size_t count) {
  visit(s, block, 0);
  s->choice_count = 0;
  for (const Task *task = tasks; task < tasks + count; task++) {
    tg_forget_event(s, task->list);
    if (task->program) tg_run(s, task->program, task->list);
  }
  s->moved = true;
  tg_settle_raisers(s);
  leave(s);
}

static uint32_t list_bits(const uint64_t *words, uint32_t count, uint32_t first, uint32_t *out) {
  return list_lanes(words, count, first, out).count;
}

static uint32_t count_lanes(const Lanes *lanes) {
  uint32_t count = 0;
  for (size_t w = lanes->first; w < lanes->end; w++) count += bit_count(lanes->words[w]);
  return count;
}

const Engine PER_ISA(engine) = {
    step,      retire,     dispatch, perform, tg_find_in_state, tg_label_in_state, tg_count_leaves,
    list_bits, count_lanes};

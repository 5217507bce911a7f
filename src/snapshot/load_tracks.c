/* From tracks to stores. */
#include "snapshot/memo.h"

static Tracks tracks_of(const Loader *l, TrackKind kind) {
  Tracks tracks = {0};
  for (uint32_t i = 0; i < l->saved->tracks.count; i++) {
    const Track *track = &l->saved->tracks.items[i];
    if (track->kind == kind) PUSH(arena_of(l), tracks, track);
  }
  return tracks;
}

static void load_clocks(const Loader *l, const Placement *placement, Tracks timers, uint32_t agent,
                        uint32_t slot) {
  const Roster *roster = &l->target->roster;
  throng_time now = l->target->now;
  uint32_t running = 0, carried = 0;
  for (uint32_t i = 0; i < timers.count; i++)
    running += (throng_time)track_value(timers.items[i], agent) != NOT_RUNNING;
  for (uint32_t i = 0; i < placement->timers.count; i++) {
    throng_time left = (throng_time)track_value(placement->timers.items[i].from, agent);
    uint32_t timer_slot = placement->timers.items[i].to;
    if (left == NOT_RUNNING) continue;
    /* With no far store, every delay of the slot is shorter than this. */
    if (!roster->plan->slots[timer_slot].far_store) left = MIN(left, NEAR_DELAY);
    tg_put_deadline(roster, timer_slot, slot, time_after(now, left));
    carried++;
  }
  l->report->lost_timers += running - MIN(carried, running);
  for (uint32_t i = 0; i < placement->stamps.count; i++) {
    const Carry *carry = &placement->stamps.items[i];
    store_value(roster, carry->to, slot,
                (uint64_t)now - (carry->from ? track_value(carry->from, agent) : 0));
  }
}

static void start_agent(Loader *l, const Placement *placement, uint32_t slot) {
  const Roster *roster = &l->target->roster;
  Block *block = block_of(l->target, slot);
  clear_bit(block->fresh, slot % BLOCK_LANES);
  block->fresh_count--;
  set_bit(block->unsettled, slot % BLOCK_LANES);
  block->any_unsettled = true;
  for (uint32_t region = 0; region < l->chart->regions.count; region++)
    store_value(roster, l->chart->regions.items[region].store, slot, placement->ids[region]);
  for (uint32_t i = 0; i < placement->chores.count; i++)
    tg_add_chore(l, slot, placement->chores.items[i]);
  l->report->moved += placement->moved;
}

static const void *place_agent(const Loader *l, Tracks tracks, uint32_t agent, const State *top) {
  (void)top;
  return tg_place_agent(l, tracks, agent);
}

static void load_states(Loader *l) {
  Memo memo = {tracks_of(l, TRACK_STATE)};
  Tracks timers = tracks_of(l, TRACK_TIMER);
  l->placements = NEW(arena_of(l), const Placement *, l->saved->agents);
  for (uint32_t agent = 0; agent < l->saved->agents; agent++) {
    if (saved_status(l->saved, agent) & STATUS_PAUSED)
      tg_need_feature(l, THRONG_WITH_PAUSE, "paused agents");
    if (saved_status(l->saved, agent) & STATUS_NEW) continue;
    const Placement *placement = l->placements[agent] = recall(l, &memo, agent, place_agent, NULL);
    start_agent(l, placement, slot_for(l, agent));
    if (timers.count || placement->stamps.count)
      load_clocks(l, placement, timers, agent, slot_for(l, agent));
  }
}

static const void *place_record(const Loader *l, Tracks tracks, uint32_t agent,
                                const State *parent) {
  uint32_t *ids = NEW(arena_of(l), uint32_t, parent->regions_end + 1);
  tg_place_states(l, tracks, agent, parent, ids);
  if (ids[parent->region] == parent->id && !is_parallel(parent)) ids[parent->region] = 0;
  return ids;
}

static void load_history(const Loader *l, const State *history, Tracks tracks) {
  const State *parent = parent_of(l->chart, history);
  uint32_t end =
      history->about.kind == THRONG_DEEP_HISTORY ? parent->regions_end : parent->regions_begin;
  Memo memo = {tracks};
  for (uint32_t agent = 0; agent < l->saved->agents; agent++) {
    const uint32_t *ids = recall(l, &memo, agent, place_record, parent);
    store_value(&l->target->roster, history->record, slot_for(l, agent), ids[parent->region]);
    for (uint32_t region = parent->regions_begin; region < end; region++)
      store_value(&l->target->roster, deep_record(parent, history, region), slot_for(l, agent),
                  ids[region]);
  }
}

static void load_histories(const Loader *l) {
  Tracks all = tracks_of(l, TRACK_HISTORY),
         *by_state = NEW(arena_of(l), Tracks, l->saved->states.count);
  for (uint32_t i = 0; i < all.count; i++)
    PUSH(arena_of(l), by_state[all.items[i]->about], all.items[i]);
  for (throng_state id = 1; id <= l->chart->about.states; id++)
    if (is_history(&l->chart->states[id]) && l->old_states[id])
      load_history(l, &l->chart->states[id], by_state[l->old_states[id]]);
}

static void load_previous(const Loader *l, const Track *track) {
  const Roster *roster = &l->target->roster;
  for (uint32_t agent = 0; agent < l->saved->agents; agent++) {
    throng_state id = l->states[track_value(track, agent)];
    const State *state = &l->chart->states[id];
    if (id && !is_history(state))
      store_value(roster, roster->plan->extra.previous + state->region, slot_for(l, agent),
                  state->id);
  }
}

static void load_streams(const Loader *l) {
  Tracks streams = tracks_of(l, TRACK_STREAM);
  for (uint32_t agent = 0; agent < l->saved->agents; agent++) {
    throng_agent key = key_in(&l->target->roster, slot_for(l, agent));
    uint64_t own = l->placements[agent] ? (key ? key : saved_handle(l->saved, agent)) : 0;
    store_value(&l->target->roster, l->chart->stream_store, slot_for(l, agent),
                streams.count ? track_value(*streams.items, agent) : own);
  }
}

static void load_keys(const Loader *l, const Track *track) {
  const Roster *roster = &l->target->roster;
  tg_need_feature(l, THRONG_WITH_KEYS, "keys");
  if (l->chart->reaches_others)
    tg_give_up(l->attempt, THRONG_BAD_CHART,
               "the agents have keys, so their chart cannot use alive() or despawn others");
  for (uint32_t agent = 0; agent < l->saved->agents; agent++) {
    throng_agent key = track_value(track, agent);
    need_sound(l->attempt, !key || is_key(key), "keys");
    store_value(roster, roster->plan->extra.keys, slot_for(l, agent), key);
  }
}

void tg_load_tracks(Loader *l) {
  const throng_chart *chart = l->chart;
  load_states(l);
  tg_load_columns(l);
  load_histories(l);
  Tracks previous = tracks_of(l, TRACK_PREVIOUS);
  for (uint32_t i = 0; l->target->roster.plan->extra.previous && i < previous.count; i++)
    load_previous(l, previous.items[i]);
  Tracks keys = tracks_of(l, TRACK_KEY);
  if (keys.count) load_keys(l, *keys.items);
  if (chart->stream_store) load_streams(l);
}

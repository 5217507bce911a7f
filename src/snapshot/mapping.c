/* Matches the states, events, columns and timers of a snapshot with those of a chart. */
#include "snapshot/loader.h"

void tg_learn_symbols(Attempt *attempt, const Image *image, throng_world *world) {
  for (uint32_t i = 0; i < image->symbols.count; i++)
    need_ok(attempt, throng_intern(world, image->symbols.items[i], NULL));
}

static void map_states(Loader *l) {
  l->states = NEW(arena_of(l), throng_state, l->saved->states.count);
  l->old_states = NEW(arena_of(l), uint32_t, l->chart->about.states + 1);
  for (uint32_t old = 1; old < l->saved->states.count; old++) {
    const SavedState *saved = &l->saved->states.items[old];
    throng_state id = throng_find_state(l->chart, saved->name);
    if (!id || l->old_states[id] ||
        is_history(&l->chart->states[id]) != (saved->kind >= THRONG_SHALLOW_HISTORY))
      continue;
    l->states[old] = id;
    l->old_states[id] = old;
  }
}

static void map_events(Loader *l) {
  l->events = NEW(arena_of(l), throng_event, l->saved->events.count);
  l->event_names = NEW(arena_of(l), throng_symbol, l->saved->events.count);
  l->closer_events = NEW(arena_of(l), Map, 1);
  for (uint32_t old = 1; old < l->saved->events.count; old++) {
    const char *name = l->saved->events.items[old].name;
    l->events[old] = throng_find_event(l->chart, name);
    l->event_names[old] = throng_symbol_of(name);
    tg_map_entry(arena_of(l), &l->saved_events, name, strlen(name))->id = old;
  }
}

static void map_column(Loader *l, const Track *track) {
  throng_column id = throng_find_column(l->chart, track->name);
  const throng_column_info *column = &l->chart->columns[id];
  bool converts =
      column->type == track->type || (is_number(column->type) && is_number(track->type));
  if (!id) return;
  if (track->kind == TRACK_HELD) l->columns[id].held = track;
  if (track->kind == TRACK_SAVED && converts) l->columns[id].saved = track;
  if (track->kind == TRACK_SHARED && converts) l->columns[id].values = track;
  if (track->kind == TRACK_COLUMN && converts && !column->shared) l->columns[id].values = track;
}

static void map_tracks(Loader *l) {
  uint32_t count = l->saved->tracks.count;
  l->columns = NEW(arena_of(l), ColumnSource, l->chart->about.columns + 1);
  l->timer_tracks = NEW(arena_of(l), const Track *, count);
  l->stamp_tracks = NEW(arena_of(l), const Track *, count);
  for (const Track *track = l->saved->tracks.items; track < l->saved->tracks.items + count;
       track++) {
    if (track->kind >= TRACK_COLUMN && track->kind <= TRACK_SAVED) map_column(l, track);
    if (track->kind != TRACK_TIMER && track->kind != TRACK_STAMP) continue;
    need_sound(l->attempt, track->about && track->about < count, "tracks");
    (track->kind == TRACK_TIMER ? l->timer_tracks : l->stamp_tracks)[track->about] = track;
  }
  for (uint32_t old = 1; old < l->saved->states.count; old++)
    need_sound(l->attempt, l->saved->states.items[old].stamp < count, "states");
}

/* A delayed transition is known by its source, its event and its place among those that share both.
 */
static MapEntry *next_sibling(const Loader *l, Map *counts, Map *delays, uint64_t source,
                              const char *event) {
  uint64_t key[] = {source, throng_symbol_of(event), 0};
  key[2] = tg_map_entry(arena_of(l), counts, key, sizeof key)->id++;
  return tg_map_entry(arena_of(l), delays, key, sizeof key);
}

static void map_delays(Loader *l) {
  const throng_chart *chart = l->chart;
  Map delays = {0}, old_counts = {0}, new_counts = {0};
  for (uint32_t i = 0; i < l->saved->delays.count; i++) {
    const SavedDelay *delay = &l->saved->delays.items[i];
    need_sound(l->attempt, delay->track < l->saved->tracks.count && l->timer_tracks[delay->track],
               "timers");
    if (!delay->source || l->states[delay->source])
      next_sibling(l, &old_counts, &delays, l->states[delay->source], delay->event)->pointer =
          delay;
  }
  l->delays = NEW(arena_of(l), const SavedDelay **, chart->about.states + 1);
  for (throng_state id = ROOT; id <= chart->about.states; id++)
    l->delays[id] = NEW(arena_of(l), const SavedDelay *, chart->states[id].timers.count);
  for (uint32_t i = 0; i < chart->transitions.count; i++) {
    const Transition *transition = &chart->transitions.items[i];
    if (transition->cause != ON_TIMER) continue;
    const SavedDelay *delay =
        next_sibling(l, &new_counts, &delays, transition->source, transition->event_text)->pointer;
    if (!l->delays[transition->source][transition->timer])
      l->delays[transition->source][transition->timer] = delay;
  }
}

void tg_map_names(Loader *l) {
  map_states(l);
  map_events(l);
  map_tracks(l);
  map_delays(l);
}

throng_state tg_map_state(const Loader *l, uint64_t saved) {
  need_sound(l->attempt, saved < l->saved->states.count, "entries");
  return l->states[saved];
}

/* The chart may since have learned the longer name that a message's event stood for. A name can be
   long and have many messages, so each is read once. */
static throng_event closer_event(const Loader *l, throng_symbol name) {
  const MapEntry *known = tg_map_find(l->closer_events, &name, sizeof name);
  if (known) return known->id;
  const char *text = throng_symbol_text(l->target->world, name);
  if (!text) return 0;
  throng_event event = throng_find_event(l->chart, text);
  const char *found = event ? l->chart->events[event].name : "";
  if (map_id(&l->saved_events, found, strlen(found))) event = 0;
  return tg_map_entry(arena_of(l), l->closer_events, &name, sizeof name)->id = event;
}

throng_event tg_map_event(const Loader *l, uint32_t saved, throng_symbol full_name) {
  throng_event closer = full_name ? closer_event(l, full_name) : 0;
  return closer ? closer : l->events[saved];
}

/* Agents that are imported together go on referring to each other. */
throng_agent tg_map_agent(const Loader *l, throng_agent agent) {
  uint32_t index = l->handles ? tg_find_saved(l->saved, agent) : l->saved->agents;
  return index < l->saved->agents ? l->handles[index] : agent;
}

void tg_need_feature(const Loader *l, throng_feature feature, const char *what) {
  if (!has_feature(l->target->roster.plan, feature))
    tg_give_up(
        l->attempt, THRONG_NOT_ENABLED,
        "there are %s to carry over, but the population was not made with the feature for that",
        what);
}

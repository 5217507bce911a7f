/* Reads the tables of a snapshot. Anyone can forge a checksum, so nothing is trusted. */
#include "snapshot/image.h"

static void check(const Reader *r, bool sound, const char *part) {
  need_sound(r->attempt, sound, part);
}

static bool is_scalar(uint64_t type) { return type >= THRONG_BOOL && type <= THRONG_AGENT; }

static throng_time take_time(Reader *r) {
  uint64_t time = take_u64(r);
  check(r, time < INT64_MAX, "clock");
  return (throng_time)time;
}

static void read_states(Reader *r, Saved *saved) {
  uint32_t count = take_u32(r);
  check(r, count <= UINT16_MAX, "states");
  uint8_t *depths = NEW(&r->attempt->arena, uint8_t, count + 1);
  PUSH(&r->attempt->arena, saved->states, (SavedState){.name = ""});
  for (uint32_t id = 1; id <= count; id++) {
    SavedState state = {.name = tg_take_text(r)};
    state.parent = take_u32(r);
    state.kind = (throng_state_kind)*tg_take(r, 1, 1);
    state.stamp = take_u32(r);
    check(r,
          state.parent < id && state.kind <= THRONG_DEEP_HISTORY &&
              depths[state.parent] < MAX_NESTING,
          "states");
    depths[id] = (uint8_t)(depths[state.parent] + 1);
    saved->states.items[state.parent].has_children = true;
    PUSH(&r->attempt->arena, saved->states, state);
  }
}

static throng_event_info read_event(Reader *r) {
  throng_event_info event = {.name = tg_take_text(r)};
  event.field_count = take_u32(r);
  check(r, event.field_count <= MIN(MAX_PAYLOAD, r->end - r->next), "events");
  throng_field_info *fields = NEW(&r->attempt->arena, throng_field_info, event.field_count);
  for (throng_field_info *field = fields; field < fields + event.field_count; field++) {
    *field = (throng_field_info){.name = tg_take_text(r), .offset = event.payload_size};
    field->type = (throng_type)*tg_take(r, 1, 1);
    check(r, is_scalar(field->type), "events");
    event.payload_size += (uint32_t)throng_type_size(field->type);
  }
  event.fields = fields;
  return event;
}

static void read_tables(Reader *r, Saved *saved) {
  read_states(r, saved);
  PUSH(&r->attempt->arena, saved->events, (throng_event_info){.name = ""});
  for (uint32_t count = take_u32(r); count; count--) {
    throng_event_info event = read_event(r);
    PUSH(&r->attempt->arena, saved->events, event);
  }
  for (uint32_t count = take_u32(r); count; count--) {
    SavedDelay delay = {.source = take_u32(r)};
    delay.event = tg_take_text(r);
    delay.timer = take_u32(r);
    delay.track = take_u32(r);
    check(r, delay.source < saved->states.count, "timers");
    PUSH(&r->attempt->arena, saved->delays, delay);
  }
}

static bool is_sound(const Track *track, const Saved *saved) {
  static const uint8_t sizes[TRACK_KINDS] = {
      [TRACK_HANDLE] = 8,  [TRACK_STATUS] = 1, [TRACK_STATE] = 2,  [TRACK_HELD] = 1,
      [TRACK_HISTORY] = 2, [TRACK_TIMER] = 8,  [TRACK_STREAM] = 8, [TRACK_PREVIOUS] = 2,
      [TRACK_STAMP] = 8,   [TRACK_KEY] = 8};
  if (track->kind >= TRACK_KINDS ||
      (saved->tracks.count < 2 && track->kind != saved->tracks.count + 1))
    return false;
  if ((track->kind == TRACK_COLUMN || track->kind == TRACK_HISTORY) &&
      track->about >= saved->states.count)
    return false;
  if (!track->type) return sizes[track->kind] && track->size == sizes[track->kind];
  return is_scalar(track->type) && track->size == throng_type_size(track->type) &&
         (!sizes[track->kind] || track->size == sizes[track->kind]);
}

static uint64_t highest_value(const Saved *saved, const Track *track) {
  if (holds_states(track)) return saved->states.count - 1;
  if (track->kind == TRACK_STATUS) return STATUS_NEW | STATUS_PAUSED;
  if (track->kind == TRACK_STAMP) return INT64_MAX;
  return track->type == THRONG_BOOL ? 1 : UINT64_MAX;
}

ALWAYS_INLINE bool all_within(const Track *track, size_t count, uint64_t highest, size_t size) {
  uint64_t beyond = 0;
  for (size_t i = 0; highest < UINT64_MAX && i < count; i++)
    beyond |= sized_value(track, i, size) > highest;
  return !beyond;
}

static void check_values(const Reader *r, const Saved *saved, const Track *track, size_t count) {
  bool sound = true;
  WITH_SIZE(track->size, sound = all_within(track, count, highest_value(saved, track), SIZE))
  for (size_t i = 0; track->kind == TRACK_TIMER && i < count; i++)
    sound &= (int64_t)sized_value(track, i, sizeof(throng_time)) >= NOT_RUNNING;
  for (size_t i = 0, lowest = 0; track->kind == TRACK_HANDLE && i < count; i++) {
    throng_agent agent = sized_value(track, i, sizeof agent);
    sound &= agent_population(agent) == saved->number && agent_generation(agent) &&
             agent_slot(agent) >= lowest;
    lowest = agent_slot(agent) + 1;
  }
  check(r, sound, "agents");
}

static void read_tracks(Reader *r, Saved *saved) {
  for (uint8_t kind = *tg_take(r, 1, 1); kind; kind = *tg_take(r, 1, 1)) {
    const uint8_t *form = tg_take(r, 2, 1);
    Track track = {(TrackKind)kind, (throng_type)form[0], form[1], take_u64(r)};
    track.name = tg_take_text(r);
    check(r, is_sound(&track, saved), "tracks");
    size_t count = kind == TRACK_SHARED ? 1 : saved->agents;
    track.values = tg_take(r, count, track.size);
    check_values(r, saved, &track, count);
    PUSH(&r->attempt->arena, saved->tracks, track);
  }
  check(r, saved->tracks.count >= 2, "tracks");
}

static Saved read_population(Reader *r, const Image *image) {
  Saved saved = {.number = take_u32(r)};
  saved.now = take_time(r);
  saved.period = take_u32(r);
  saved.steps_missed = take_u32(r);
  saved.agents = take_u32(r);
  saved.vacancy_count = take_u32(r);
  uint32_t before =
      image->populations.count ? image->populations.items[image->populations.count - 1].number : 0;
  check(r,
        saved.number > before && saved.number <= image->numbers &&
            (saved.steps_missed ? saved.now <= image->now : saved.now == image->now) &&
            saved.period && (uint64_t)saved.agents + saved.vacancy_count <= MAX_SLOTS,
        "populations");
  saved.vacancies = tg_take(r, saved.vacancy_count, sizeof(throng_agent));
  read_tables(r, &saved);
  read_tracks(r, &saved);
  saved.entries = *r;
  while (tg_take_entry(r).kind != ENTRY_END) continue;
  saved.entries.end = r->next;
  return saved;
}

static void read_appendix(Reader *r, Saved *saved) {
  saved->stats.handled = take_u64(r);
  saved->stats.unmatched = take_u64(r);
  saved->stats.undeliverable = take_u64(r);
  saved->changes = *r;
  while (take_u64(r)) tg_take(r, 3, sizeof(uint32_t));
}

Image tg_read_image(Attempt *attempt, const void *bytes, size_t size, FileKind kind) {
  Reader r = tg_open_file(attempt, bytes, size, kind);
  Image image = {.body = r.next};
  image.now = take_time(&r);
  image.seed = take_u64(&r);
  image.numbers = take_u32(&r);
  uint32_t count = take_u32(&r);
  check(&r, image.numbers <= MAX_POPULATIONS && (kind == OF_WORLD || count == 1), "populations");
  for (; count; count--) {
    Saved saved = read_population(&r, &image);
    PUSH(&attempt->arena, image.populations, saved);
  }
  image.body_size = (size_t)(r.next - image.body);
  for (count = take_u32(&r); count; count--) {
    const char *text = tg_take_text(&r);
    PUSH(&attempt->arena, image.symbols, text);
  }
  for (uint32_t i = 0; kind == OF_WORLD && i < image.populations.count; i++)
    read_appendix(&r, &image.populations.items[i]);
  check(&r, r.next == r.end, "lengths");
  return image;
}

uint32_t tg_find_saved(const Saved *saved, throng_agent agent) {
  uint32_t low = 0;
  for (uint32_t high = saved->agents; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (saved_handle(saved, middle) < agent)
      low = middle + 1;
    else
      high = middle;
  }
  return low < saved->agents && saved_handle(saved, low) == agent ? low : saved->agents;
}

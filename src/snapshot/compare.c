/* Finds where two snapshots first differ, for tracking down a desync. */
#include "snapshot/image.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct {
  Attempt attempt;
  const void *bytes[2];
  size_t sizes[2];
  throng_difference *difference;
  bool differ;
} Comparison;

/* Keeps the difference of the lowest agent, and of those the first. */
PRINTF_LIKE(4, 5)
static void note(Comparison *c, throng_agent agent, const char *column, const char *format, ...) {
  throng_difference *d = c->difference;
  if (c->differ && d->agent <= agent) return;
  c->differ = true;
  d->agent = agent;
  (void)snprintf(d->column, sizeof d->column, "%s", column);
  int used =
      agent ? snprintf(d->text, sizeof d->text, "agent %u of population %u: ", agent_slot(agent),
                       agent_population(agent))
            : 0;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(d->text + used, sizeof d->text - (size_t)used, format, arguments);
  va_end(arguments);
}

static const char *title_of(const Track *track) {
  static const char *const titles[TRACK_KINDS] = {
      [TRACK_HANDLE] = "handle",        [TRACK_STATUS] = "phase",
      [TRACK_STATE] = "state",          [TRACK_TIMER] = "timer",
      [TRACK_STREAM] = "random stream", [TRACK_PREVIOUS] = "previous state",
      [TRACK_STAMP] = "time in state",  [TRACK_KEY] = "key"};
  return titles[track->kind] ? titles[track->kind] : track->name;
}

static const char *show(const Saved *saved, const Track *track, uint32_t agent,
                        throng_number_text *room) {
  Value value = {track_value(track, agent)};
  if (holds_states(track)) return value.bits ? saved->states.items[value.bits].name : "none";
  if (track->kind == TRACK_TIMER && (int64_t)value.bits == NOT_RUNNING) return "not running";
  if (is_number(track->type))
    *room = throng_format_number(tg_convert(value, track->type, THRONG_F64).f64, track->type);
  else
    (void)snprintf(room->text, sizeof room->text, track->type ? "%#" PRIx64 : "%" PRId64,
                   value.bits);
  return room->text;
}

static void compare_track(Comparison *c, const Saved *a, const Saved *b, uint32_t index) {
  const Track *x = &a->tracks.items[index], *y = &b->tracks.items[index];
  bool shared = x->kind == TRACK_SHARED;
  if (x->kind != y->kind || x->type != y->type || strcmp(x->name, y->name) != 0) {
    note(c, 0, "chart", "population %u has different charts or features", a->number);
    return;
  }
  uint32_t count = shared ? 1 : MIN(a->agents, b->agents), agent = 0;
  while (agent < count && track_value(x, agent) == track_value(y, agent)) agent++;
  if (agent == count) return;
  throng_number_text rooms[2];
  throng_agent handle = shared ? 0 : MIN(saved_handle(a, agent), saved_handle(b, agent));
  if (x->kind == TRACK_HANDLE) note(c, handle, "handle", "it is in only one of the snapshots");
  note(c, handle, title_of(x), "%s is %s in the first and %s in the second", title_of(x),
       show(a, x, agent, &rooms[0]), show(b, y, agent, &rooms[1]));
}

static void compare_entries(Comparison *c, Reader a, Reader b) {
  static const char *const titles[] = {
      "",     "messages", "delayed message", "delayed sends", "deferred events",
      "ties", "request",  "disabled states", "outputs"};
  for (;;) {
    const uint8_t *from_a = a.next, *from_b = b.next;
    Entry x = tg_take_entry(&a), y = tg_take_entry(&b);
    if (a.next - from_a != b.next - from_b ||
        memcmp(from_a, from_b, (size_t)(a.next - from_a)) != 0) {
      const Entry *first =
          y.kind == ENTRY_END || (x.kind != ENTRY_END && x.agent <= y.agent) ? &x : &y;
      const char *title = titles[first->kind < LENGTH(titles) ? first->kind : 0];
      note(c, first->agent, title, "there is a difference in its %s", title);
      return;
    }
    if (x.kind == ENTRY_END) return;
  }
}

static void compare_population(Comparison *c, const Saved *a, const Saved *b) {
  if (a->now != b->now || a->period != b->period || a->steps_missed != b->steps_missed)
    note(c, 0, "time", "population %u is stepped at different times", a->number);
  if (a->tracks.count != b->tracks.count)
    note(c, 0, "chart", "population %u has different charts or features", a->number);
  for (uint32_t i = 0; i < MIN(a->tracks.count, b->tracks.count); i++) compare_track(c, a, b, i);
  if (a->agents != b->agents)
    note(c, saved_handle(a->agents > b->agents ? a : b, MIN(a->agents, b->agents)), "handle",
         "it is in only one of the snapshots");
  compare_entries(c, a->entries, b->entries);
}

static void compare(void *context) {
  Comparison *c = context;
  Image a = tg_read_image(&c->attempt, c->bytes[0], c->sizes[0], OF_WORLD),
        b = tg_read_image(&c->attempt, c->bytes[1], c->sizes[1], OF_WORLD);
  if (a.body_size == b.body_size && !memcmp(a.body, b.body, a.body_size)) return;
  if (a.now != b.now)
    note(c, 0, "time", "the time is %" PRId64 " us in the first and %" PRId64 " us in the second",
         a.now, b.now);
  if (a.seed != b.seed) note(c, 0, "seed", "the seeds differ");
  if (a.numbers != b.numbers || a.populations.count != b.populations.count)
    note(c, 0, "populations", "the worlds have different populations");
  for (uint32_t i = 0; !c->differ && i < a.populations.count; i++)
    compare_population(c, &a.populations.items[i], &b.populations.items[i]);
  if (!c->differ)
    note(c, 0, "chart", "the agents are the same, but their charts or their empty slots differ");
}

int throng_compare(const void *first, size_t first_size, const void *second, size_t second_size,
                   const throng_allocator *allocator, throng_difference *difference) {
  throng_error error = {0};
  throng_difference own;
  Comparison c = {{.error = &error},
                  {first, second},
                  {first_size, second_size},
                  difference ? difference : &own};
  *c.difference = (throng_difference){0};
  if (!tg_choose_allocator(allocator, &c.attempt.arena.allocator)) return THRONG_BAD_ARGUMENT;
  throng_status status = tg_attempt(&c.attempt, compare, &c);
  tg_arena_release(&c.attempt.arena);
  if (status) memcpy(c.difference->text, error.text, sizeof error.text);
  return status ? status : c.differ;
}

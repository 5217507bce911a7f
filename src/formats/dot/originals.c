#include "originals.h"

#include <string.h>

static Excerpt between(Excerpt text, const char *before, const char *after) {
  size_t head = strlen(before), tail = strlen(after);
  if (!text.start || (size_t)(text.end - text.start) <= head + tail) return (Excerpt){0};
  bool matches = memcmp(text.start, before, head) == 0 && memcmp(text.end - tail, after, tail) == 0;
  return matches ? (Excerpt){text.start + head, text.end - tail} : (Excerpt){0};
}

static Excerpt whole(const char *text) {
  return (Excerpt){text, text ? text + strlen(text) : NULL};
}

/* What stands in quotes at the start, if it has no escapes. `rest` starts with the closing one. */
static Excerpt quoted(const char *text, const char *rest) {
  const char mark[] = {*rest, '\0'}, special[] = {*rest, '\\', '\0'};
  Excerpt inside = between(whole(text), mark, rest);
  return inside.start && strpbrk(inside.start, special) == inside.end ? inside : (Excerpt){0};
}

Excerpt tg_original_guard(const char *cond) { return quoted(cond, "`()"); }

/* A place in JSON has no line. In SCXML, the author wrote the division. */
Excerpt tg_original_delay(const char *seconds, throng_location where) {
  return where.file && !where.line ? quoted(seconds, "` / 1000") : (Excerpt){0};
}

/* The event is xstate.after.KEY.STATE. */
static Excerpt key_in(const throng_chart *chart, throng_state id, Excerpt event) {
  const throng_state_info *state = throng_state_about(chart, id);
  const char *name = state && !state->is_subchart ? state->desc->name : "(machine)";
  return name ? between(between(event, "xstate.after.", name), "", ".") : (Excerpt){0};
}

Excerpt tg_original_after(const throng_chart *chart, throng_state id, const char *descriptor) {
  return key_in(chart, id, quoted(descriptor, "'"));
}

throng_actions tg_original_actions(const throng_chart *chart, throng_state id,
                                   throng_actions actions) {
  /* The parent holds the transitions of a final state, and shows them by their events. */
  if (id && throng_state_about(chart, id)->kind == THRONG_FINAL) return actions;
  while (actions.count && key_in(chart, id, whole(actions.items[actions.count - 1].id)).start)
    actions.count--;
  return actions;
}

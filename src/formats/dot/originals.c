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

/* In SCXML, the author wrote the division. */
Excerpt tg_original_delay(const char *seconds, throng_location where) {
  return is_in_json(where) ? quoted(seconds, "` / 1000") : (Excerpt){0};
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

const char *tg_original_cond(const char *cond) {
  const char *rest = cond ? after_prefix(cond, IS_NO_PROBE) : NULL;
  if (!rest) return cond;
  const char *own = after_prefix(rest, " && ");
  return own || !*rest ? own : cond;
}

Excerpt tg_original_answer(const char *descriptor, const char *kind) {
  return between(quoted(descriptor, "'"), kind, "");
}

bool tg_is_on_done(const throng_chart *chart, const throng_transition_info *about) {
  const throng_state_info *source = throng_state_about(chart, about->source);
  if (!source || !is_in_json(about->desc->where)) return false;
  if (source->children.count && tg_is_added_box(chart, source->children.items[0]))
    source = throng_state_about(chart, source->children.items[0]);
  Excerpt name = between(quoted(about->desc->event, "'"), "done.state.", "");
  size_t length = name.start ? (size_t)(name.end - name.start) : 0;
  const char *own = source->desc->name;
  return length && own && strncmp(own, name.start, length) == 0 && !own[length];
}

static bool starts_with(const char *text, const char *prefix) {
  return text && after_prefix(text, prefix);
}

Invocation tg_original_invoke(const throng_action *action) {
  if (!is_in_json(action->where)) return (Invocation){0};
  if (starts_with(action->column, ACTOR_DUE))
    return (Invocation){after_prefix(action->column, ACTOR_DUE), action->expr};
  if (starts_with(action->event, ACTOR_START) && action->params.count)
    return (Invocation){after_prefix(action->event, ACTOR_START), action->params.items[0].expr};
  return (Invocation){0};
}

bool tg_serves_actors(const throng_action *action) {
  return is_in_json(action->where) &&
         (tg_original_invoke(action).id || starts_with(action->event, ACTOR_STOP) ||
          starts_with(action->expr, "`" ACTOR_DUE) || starts_with(action->event, PROBE) ||
          starts_with(action->column, PROBES_SENT) || starts_with(action->column, HAS_RAISED));
}

bool tg_is_added_box(const throng_chart *chart, throng_state id) {
  return id && is_implied(throng_state_about(chart, id)->desc->where);
}

throng_actions tg_original_actions(const throng_chart *chart, throng_state id,
                                   throng_actions actions) {
  /* The parent holds the transitions of a final state, and shows them by their events. */
  if (id && throng_state_about(chart, id)->kind == THRONG_FINAL) return actions;
  while (actions.count && key_in(chart, id, whole(actions.items[actions.count - 1].id)).start)
    actions.count--;
  return actions;
}

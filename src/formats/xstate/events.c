/* Which events a transition takes. */
#include "machine.h"

static Trigger wildcard(Machine *m, const char *key, Value value) {
  size_t length = strlen(key) > 1 ? strlen(key) - 2 : 0;
  char *prefix = throng_builder_allocate(m->builder, length + 1);
  if (!prefix) return (Trigger){"", true};
  memcpy(prefix, key, length);
  prefix[length] = '\0';
  bool hears_done = tg_xs_is_among(prefix, WORDS("done", "done.state", "xstate.done")) ||
                    after_prefix(prefix, "done.state.") ||
                    after_prefix(prefix, "xstate.done.state");
  if ((hears_done && m->has_finals) || same(prefix, "xstate") ||
      after_prefix(prefix, "xstate.after"))
    REFUSE(value, UNSUPPORTED,
           "'%.80s' overlaps the events behind 'onDone' or 'after', which have other names here; "
           "use those keys, or list the events",
           key);
  return (Trigger){prefix, true};
}

Trigger tg_xs_trigger(Machine *m, const char *key, Value value) {
  const char *star = strchr(key, '*');
  if (star && !star[1] && (star == key || (star > key + 1 && star[-1] == '.')))
    return wildcard(m, key, value);
  if (!*key) {
    m->has_v4_keys = true;
    return (Trigger){0};
  }
  m->has_v4_keys |= tg_xs_is_v4_answer(key);
  const char *own = after_prefix(key, "xstate."),
             *id = after_prefix(own ? own : key, "done.state.");
  Node *done = id ? tg_xs_with_id(m, id) : NULL;
  if (done) return (Trigger){.done = done};
  if (id) REFUSE(value, UNKNOWN, "no state has the id '%.200s'", id);
  if (own && after_prefix(own, "after"))
    REFUSE(value, UNSUPPORTED, "the event of a delay cannot be named; use 'after'");
  return (Trigger){key};
}

/* Null if it takes no event. */
static const char *event_of(Machine *m, Trigger trigger) {
  const Node *done = trigger.done;
  if (done)
    return JOIN(m->builder, "done.state.", done->inner_name ? done->inner_name : done->name);
  return trigger.delay ? trigger.delay->event : trigger.event;
}

const char *tg_xs_descriptor(Machine *m, Trigger trigger) {
  const char *event = event_of(m, trigger);
  if (!event || !*event) return event ? "*" : NULL;
  return JOIN(m->builder, tg_xs_quote(m->builder, event, '\''), trigger.is_wildcard ? ".*" : "");
}

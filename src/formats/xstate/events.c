/* Which events a transition takes, and who gets to take them. */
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

/* Only "*" takes the events behind `onDone` and `after` without naming them. */
static bool covers(Trigger wide, Trigger narrow) {
  if (wide.is_wildcard && !*wide.event)
    return narrow.delay ? narrow.delay->event != NULL : !is_eventless(narrow);
  if (!wide.event || !narrow.event) return wide.done && wide.done == narrow.done;
  const char *rest = after_prefix(narrow.event, wide.event);
  return rest && (!*rest || (*rest == '.' && wide.is_wildcard));
}

/* If both exit something they conflict, and the inner one wins as it should. */
static bool could_join(const Edge *inner, const Edge *outer) {
  return (!inner->domain || !outer->domain) &&
         (covers(outer->trigger, inner->trigger) || covers(inner->trigger, outer->trigger));
}

static bool needs_shield(const Edge *inner, const Node *parallel) {
  for (const Node *above = parallel; above; above = above->parent) FOR_EACH_EDGE(outer, above) {
      if (could_join(inner, outer)) return true;
    }
  return false;
}

/* In XState an event that one region takes goes no further up. In SCXML it still would from the
   other regions, so the parallel state gets a transition that takes it and does nothing. */
void tg_xs_shield_regions(Machine *m, Node *parallel) {
  for (Node *node = parallel + 1; node < parallel->end; node++) FOR_EACH_EDGE(edge, node) {
      if (!needs_shield(edge, parallel)) continue;
      throng_add_transition(m->builder, &(throng_transition_desc){
                                            .source = parallel->state,
                                            .event = tg_xs_descriptor(m, edge->trigger),
                                            .cond = tg_xs_both(m, tg_xs_in(m, node), edge->cond),
                                            .where = where_is(edge->value)});
    }
}

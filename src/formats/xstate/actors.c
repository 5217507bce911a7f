/* `invoke`: the actors that the host plays, their ids, and the events with which they answer. */
#include "machine.h"

static const struct {
  const char *key, *event, *v4_event;
} answers[] = {{"onDone", ACTOR_DONE, "done.invoke."},
               {"onError", ACTOR_ERROR, "error.platform."},
               {"onSnapshot", ACTOR_SNAPSHOT}};

enum { ANSWERS = sizeof answers / sizeof *answers };

static const char *read_source(Value invoke) {
  Value src = tg_xs_member(invoke, "src");
  if (json_is_string(src.json) || json_object_get(src.json, "type")) return tg_xs_type_of(src);
  REFUSE(src, UNSUPPORTED,
         "an 'invoke' needs a name as its 'src', and not a machine or a function; the host plays "
         "the actor of that name");
  return NULL;
}

/* The host writes the actor, so what only the actor would read, such as `input`, is left to it. */
static void read_actor(Machine *m, Node *node, Actor *actor, Value invoke) {
  tg_xs_check_keys(invoke, WORDS("src", "id", "onDone", "onError", "onSnapshot", "input",
                                 "systemId", "data", "autoForward", "forward"));
  const char *src = read_source(invoke);
  Value forwards = tg_xs_first_member(invoke, WORDS("autoForward", "forward"));
  if (tg_xs_flag(forwards))
    REFUSE(forwards, UNSUPPORTED,
           "forwarding is not supported; the host can give its actor the events that it sends");
  *actor = (Actor){invoke, src ? src : "", tg_xs_string(tg_xs_member(invoke, "id"))};
  for (size_t i = 0; i < ANSWERS; i++)
    tg_xs_read_edges(m, node, (Trigger){answers[i].event, .actor = actor},
                     tg_xs_member(invoke, answers[i].key));
}

void tg_xs_read_actors(Machine *m, Node *node) {
  Value list = tg_xs_member(node->value, "invoke");
  size_t count = tg_xs_count(list);
  if (!count) return;
  if (is_history(node)) REFUSE(list, STRUCTURE, "a history is never active, so it cannot invoke");
  node->actors = throng_builder_allocate(m->builder, count * sizeof(Actor));
  for (size_t i = 0; node->actors && i < count; i++) {
    Value invoke = tg_xs_item(list, i);
    if (json_is_object(invoke.json))
      read_actor(m, node, &node->actors[node->actor_count++], invoke);
    else
      tg_xs_expected(invoke, "an object with a 'src'");
  }
}

bool tg_xs_is_v4_answer(const char *event) {
  return after_prefix(event, answers[0].v4_event) || after_prefix(event, answers[1].v4_event);
}

static const char *default_id(Machine *m, Node *node, size_t index) {
  throng_number_text number = throng_format_number((double)index, THRONG_U32);
  const char *state = tg_xs_id_of(m, node);
  return follows_version_4(m) ? JOIN(m->builder, state, ":invocation[", number.text, "]")
                              : JOIN(m->builder, number.text, ".", state);
}

static bool can_be_active_together(const Node *earlier, const Node *later) {
  const Node *around = earlier;
  while (around != later && !is_below(later, around)) around = around->parent;
  return around == earlier || is_parallel(around);
}

/* In document order, a clash with any earlier user of an id shows as one between neighbours. */
static void claim_id(Machine *m, const Node *node, Actor *actor) {
  size_t last_user = tg_xs_look_up(m->actor_ids, actor->id);
  tg_xs_store(m->builder, m->actor_ids, actor->id, (size_t)(node - m->root) + 1);
  throng_location where = where_is(actor->value);
  if (!last_user) {
    for (const char *const *prefix = WORDS(ACTOR_DONE, ACTOR_ERROR); *prefix; prefix++)
      throng_add_event(m->builder,
                       &(throng_event_desc){JOIN(m->builder, *prefix, actor->id), .where = where});
  } else if (can_be_active_together(&m->root[last_user - 1], node)) {
    REFUSE(actor->value, DUPLICATE, "two actors with the id '%.200s' could run at once", actor->id);
  }
}

static void refuse_overridden(Machine *m, const Node *node, const Actor *actor) {
  Value on = tg_xs_member(node->value, "on");
  for (size_t i = 0; i < ANSWERS; i++) {
    Value twin = tg_xs_member(on, JOIN(m->builder, answers[i].event, actor->id));
    if (twin.json && json_object_get(actor->value.json, answers[i].key))
      REFUSE(twin, DUPLICATE, "the '%s' of this state's 'invoke' replaces this; keep one of them",
             answers[i].key);
  }
}

/* The host answers every machine with XState 5's events. */
static void name_answer(Machine *m, Trigger *trigger) {
  if (trigger->actor) trigger->event = JOIN(m->builder, trigger->event, trigger->actor->id);
  if (!trigger->event || trigger->is_wildcard || !follows_version_4(m)) return;
  for (size_t i = 0; answers[i].v4_event; i++) {
    const char *id = after_prefix(trigger->event, answers[i].v4_event);
    if (id && tg_xs_look_up(m->actor_ids, id))
      trigger->event = JOIN(m->builder, answers[i].event, id);
  }
}

void tg_xs_name_actors(Machine *m) {
  FOR_EACH_NODE(node, m) FOR_EACH_ACTOR(actor, node) {
    if (!actor->id) actor->id = default_id(m, node, (size_t)(actor - node->actors));
    claim_id(m, node, actor);
    refuse_overridden(m, node, actor);
  }
  FOR_EACH_NODE(node, m) FOR_EACH_EDGE(edge, node) name_answer(m, &edge->trigger);
}

/* In XState an event that one region takes goes no further up. In SCXML it still would from the
   other regions, so the parallel state gets a transition that takes it and does nothing. */
#include "machine.h"

/* How a transition stands to a topic: it names it, has a wildcard for it, or names one below it. */
typedef enum { NAMES, COVERS, IS_BELOW, RELATIONS } Relation;

/* Events form a tree by their dotted names, with "*" at the top. */
typedef struct Topic {
  struct Topic *parent;
  /* The outermost state with such a transition: with any, and with one that exits nothing. */
  const Node *takers[RELATIONS], *stayers[RELATIONS];
} Topic;

typedef struct {
  Machine *m;
  Topic *top, *end;
  json_t *numbers; /* of each topic, by that of its parent and the last part of its name */
} Topics;

static size_t most_topics(const Machine *m) {
  size_t count = 1;
  FOR_EACH_NODE(node, m) FOR_EACH_EDGE(edge, node) {
    count++;
    for (const char *at = edge->trigger.event; at && *at; at++) count += *at == '.';
  }
  return count;
}

static Topic *add_topic(Topics *topics, Topic *parent) {
  topics->end->parent = parent;
  return topics->end++;
}

static Topic *find_topic(Topics *topics, Topic *parent, const char *key) {
  size_t number = tg_xs_look_up(topics->numbers, key);
  if (number) return &topics->top[number];
  tg_xs_store(topics->m->builder, topics->numbers, key, (size_t)(topics->end - topics->top));
  return add_topic(topics, parent);
}

static Topic *topic_named(Topics *topics, const char *event) {
  throng_builder *builder = topics->m->builder;
  Topic *topic = topics->top;
  for (const char *rest = *event ? event : NULL; rest;) {
    size_t length = strcspn(rest, ".");
    char *part = throng_builder_allocate(builder, length + 1);
    if (!part) return NULL;
    memcpy(part, rest, length);
    throng_number_text parent = throng_format_number((double)(topic - topics->top), THRONG_U32);
    topic = find_topic(topics, topic, JOIN(builder, parent.text, ".", part));
    rest = rest[length] ? rest + length + 1 : NULL;
  }
  return topic;
}

/* Null if it takes no event. Only "*" takes those behind `onDone` and `after` without naming them.
 */
static Topic *topic_of(Topics *topics, Trigger trigger) {
  if (trigger.event) return topic_named(topics, trigger.event);
  if (trigger.done) {
    double number = (double)(trigger.done - topics->m->root);
    return find_topic(topics, topics->top, throng_format_number(number, THRONG_U32).text);
  }
  return trigger.delay && trigger.delay->event ? add_topic(topics, topics->top) : NULL;
}

/* If both exit something they conflict, and the inner one wins as it should. */
static void meet(Edge *edge, const Topic *topic, Relation relation) {
  const Node *rival = edge->domain ? topic->stayers[relation] : topic->takers[relation];
  if (rival && is_below(edge->source, rival) && (!edge->rival || rival < edge->rival))
    edge->rival = rival;
}

static void keep_outermost(const Node **kept, const Node *node) {
  if (!*kept || !is_below(node, *kept)) *kept = node;
}

static void relate(Edge *edge, Topic *topic, Relation relation, Relation opposite) {
  meet(edge, topic, opposite);
  keep_outermost(&topic->takers[relation], edge->source);
  if (!edge->domain) keep_outermost(&topic->stayers[relation], edge->source);
}

static void find_rival(Edge *edge, Topic *topic) {
  relate(edge, topic, NAMES, NAMES);
  if (edge->trigger.is_wildcard) relate(edge, topic, COVERS, IS_BELOW);
  while ((topic = topic->parent)) relate(edge, topic, IS_BELOW, COVERS);
}

/* In document order, the states above one have been seen by the time that it is. */
void tg_xs_find_rivals(Machine *m) {
  Topic *top = throng_builder_allocate(m->builder, most_topics(m) * sizeof *top);
  if (!top) return;
  Topics topics = {m, top, top + 1, json_object()};
  FOR_EACH_NODE(node, m) FOR_EACH_EDGE(edge, node) {
    Topic *topic = topic_of(&topics, edge->trigger);
    if (topic) find_rival(edge, topic);
  }
  json_decref(topics.numbers);
}

void tg_xs_shield_regions(Machine *m, Node *parallel) {
  for (Node *node = parallel + 1; node < parallel->end; node++) FOR_EACH_EDGE(edge, node) {
      if (!edge->rival || edge->rival > parallel) continue;
      throng_add_transition(m->builder,
                            &(throng_transition_desc){.source = parallel->state,
                                                      .event = tg_xs_descriptor(m, edge->trigger),
                                                      .cond = tg_xs_cond(m, edge, parallel),
                                                      .where = implied_by(edge->value)});
    }
}

/* A machine in XState's terms, between its JSON and the builder. */
#ifndef THRONG_FORMATS_XSTATE_MACHINE_H
#define THRONG_FORMATS_XSTATE_MACHINE_H

#include "values.h"

typedef struct Node Node;

typedef struct {
  Node **items;
  size_t count;
} Nodes;

/* A list that has room for all that will be added. */
typedef struct {
  throng_action *items;
  size_t count;
} Actions;

/* One key of an `after`. It has a duration, or an expression in seconds. */
typedef struct Delay {
  const char *key;
  const char *duration, *seconds;
  const char *event; /* what it sends, if it is not a timer of the state */
  size_t listings;   /* how often XState 4's list gives it */
  throng_location where;
  struct Delay *next;
} Delay;

/* One item of an `invoke`. */
typedef struct {
  Value value;
  const char *src, *id;
} Actor;

/* What sets a transition off. All zero is `always`. */
typedef struct {
  const char *event;
  bool is_wildcard; /* then `event` is what stands before ".*", or empty for "*" */
  Node *done;       /* it waits for this state to be done */
  const Delay *delay;
  const Actor *actor; /* it waits for this one's answer, whose id `event` lacks until it has one */
} Trigger;

/* A transition. */
typedef struct Edge {
  Value value;
  Node *source;
  Trigger trigger;
  const char *cond;
  Nodes targets;
  throng_actions actions;
  bool reenters;
  bool reenters_in_v4;
  bool is_planned;   /* it has been through XState 4's rules */
  Node *domain;      /* all that is active below this is exited; null if nothing is */
  const Node *rival; /* the outermost state above with a transition that could run beside it */
  struct Edge *next;
} Edge;

/* A state. The root is one too. */
struct Node {
  Value value;
  const char *key;
  const char *name; /* in the chart */
  const char *path; /* its keys from the top down, once that has been needed */
  throng_state_kind kind;
  Node *parent;
  Node *end;     /* its descendants lie between it and this */
  Nodes initial; /* or a history's default */
  throng_actions entry, exit;
  Edge *edges, *last_edge; /* in the order in which XState tries them */
  Delay *delays;
  Actor *actors;
  size_t actor_count;
  bool is_fleeting; /* it could be left in the macrostep that enters it */
  bool hears_all;   /* it has a transition on "*" */
  bool has_history, can_finish;
  bool leads_further; /* a history whose default is not among its siblings */
  bool stirs_inside;  /* exiting and entering a state below it could make a difference */
  /* A transition can restart the regions of a parallel state without leaving it. In SCXML it
     cannot, so such a state is a compound one around a parallel one of this name. */
  const char *inner_name;
  size_t listeners; /* in and below it: states with delays, and those that hear every event */
  throng_state state, inner_state;
};

typedef struct {
  throng_builder *builder;
  Node *root, *end;          /* the states, in document order */
  json_t *children, *ids;    /* tables of their numbers */
  json_t *names;             /* those that states have taken */
  json_t *context;           /* as written */
  json_t *added_columns;     /* those for named delays and for actors */
  json_t *actor_ids;         /* for each, the number of the last state that uses it */
  json_t *raised;            /* the events that are raised with no delay */
  size_t late_starts;        /* the actors of fleeting states */
  json_t *params;            /* for each guard and action, its params, or true if they vary */
  uint64_t letters_compared; /* in looking for what unknown names meant */
  bool has_v4_keys, has_v5_keys;
  bool has_finals, raises_later;
} Machine;

#define FOR_EACH_NODE(node, machine) \
  for (Node * (node) = (machine)->root; (node) < (machine)->end; (node)++)
#define FOR_EACH_CHILD(child, node) \
  for (Node * (child) = (node) + 1; (child) < (node)->end; (child) = (child)->end)
#define FOR_EACH_EDGE(edge, node) for (Edge * (edge) = (node)->edges; (edge); (edge) = (edge)->next)
#define FOR_EACH_ACTOR(actor, node) \
  for (Actor * (actor) = (node)->actors; \
       (actor) && (actor) < (node)->actors + (node)->actor_count; (actor)++)

static inline bool follows_version_4(const Machine *m) { return m->has_v4_keys && !m->has_v5_keys; }

static inline bool is_below(const Node *node, const Node *ancestor) {
  return node > ancestor && node < ancestor->end;
}

static inline bool is_history(const Node *node) {
  return node->kind == THRONG_SHALLOW_HISTORY || node->kind == THRONG_DEEP_HISTORY;
}

static inline bool is_parallel(const Node *node) { return node->kind == THRONG_PARALLEL; }
static inline bool is_atomic(const Node *node) { return node->end == node + 1; }

/* Nothing could tell whether it was exited. */
static inline bool exits_unseen(Node *node) {
  return !node->exit.count && !node->delays && !node->has_history;
}

static inline bool is_eventless(Trigger trigger) {
  return !trigger.event && !trigger.done && !trigger.delay;
}

/* states.c: the tree. False if there is none. */
bool tg_xs_read_states(Machine *m, Value top);
void tg_xs_read_state_content(Machine *m, Node *node);

/* A member that XState 4 had another key for, which marks the machine as one of its. */
Value tg_xs_either(Machine *m, Value object, const char *key, const char *v4_key);

/* names.c */
void tg_xs_index_state(Machine *m, Node *node);
void tg_xs_name_states(Machine *m);
const char *tg_xs_new_name(Machine *m, const char *wanted);

/* Each refuses `named_by`, and gives null, if there is no such state. */
Node *tg_xs_child(Machine *m, Node *parent, const char *key, Value named_by);
Node *tg_xs_follow(Machine *m, Node *start, const char *path, Value named_by); /* or #id.path */

Node *tg_xs_with_id(Machine *m, const char *id); /* null if there is none */
const char *tg_xs_id_of(Machine *m, Node *node);

/* Paths start at `siblings_of`, or with a dot at `source`. */
Nodes tg_xs_targets(Machine *m, Node *source, Node *siblings_of, Value targets);

/* context.c */
void tg_xs_add_context(Machine *m, Value context);
bool tg_xs_is_new_column(Machine *m, const char *name); /* true only the first time */
const char *tg_xs_constant(Value value);                /* as an expression */
size_t tg_xs_count_members(json_t *json);               /* at any depth */
void tg_xs_assign(Machine *m, Value values, Actions *actions);
throng_params tg_xs_payload(Value object, const char *except);

/* callees.c */
void tg_xs_note_params(Machine *m, const Node *node);
const char *tg_xs_type_of(Value call); /* null after an error */
const char *tg_xs_callee(Machine *m, Value call, const char *type);

/* guards.c: conditions, of which null always holds. */
const char *tg_xs_guard(Machine *m, Value guard);
Value tg_xs_operands(Value guard, const char *type); /* absent unless it combines guards */
const char *tg_xs_state_test(Machine *m, Node *start, Value state);
const char *tg_xs_in(Machine *m, const Node *node);
const char *tg_xs_both(Machine *m, const char *a, const char *b);
const char *tg_xs_cond(Machine *m, const Edge *edge, const Node *holder); /* its source, or above */
const char *tg_xs_combine(Machine *m, const char **terms, size_t count, const char *mark);

/* actions.c */
throng_actions tg_xs_actions(Machine *m, Value list);
throng_actions tg_xs_then(Machine *m, throng_actions first, throng_actions second);

/* delays.c */
const char *tg_xs_delay_text(Value value); /* of a number or a name; null if there is none */
Delay tg_xs_delay(Machine *m, const char *text, Value value);
void tg_xs_plan_delays(Machine *m);

/* actors.c */
void tg_xs_read_actors(Machine *m, Node *node);
bool tg_xs_is_v4_answer(const char *event);
void tg_xs_name_actors(Machine *m); /* once the machine's version is known */

/* starts.c */
void tg_xs_plan_starts(Machine *m);
void tg_xs_add_late_starts(Machine *m);

/* transitions.c */
void tg_xs_read_edges(Machine *m, Node *source, Trigger trigger, Value list);
void tg_xs_read_transitions(Machine *m, Node *node);

/* domains.c */
void tg_xs_plan_domains(Machine *m);
Node *tg_xs_widest_exit(const Edge *edge); /* it exits nothing outside this, by any rules */

/* version4.c */
void tg_xs_find_quiet_states(Machine *m);
void tg_xs_follow_version_4(Machine *m, Edge *edge);

/* events.c */
Trigger tg_xs_trigger(Machine *m, const char *key, Value value);
const char *tg_xs_descriptor(Machine *m, Trigger trigger);

/* shields.c */
void tg_xs_find_rivals(Machine *m);
void tg_xs_shield_regions(Machine *m, Node *parallel);

/* finals.c */
const char *tg_xs_all_regions_done(Machine *m); /* null unless it is parallel, and can be done */
throng_params tg_xs_output(Machine *m, const Node *final);
bool tg_xs_can_finish(Node *node); /* once that is known of its children */

/* chart.c */
void tg_xs_add_states(Machine *m);

#endif

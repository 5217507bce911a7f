/* A chart is an immutable blueprint. Any number of populations and threads may share one. */
#ifndef THRONG_CHART_H
#define THRONG_CHART_H

#include <throng/base.h>
#include <throng/builder.h>

/* The chart must outlive its populations. */
THRONG_API void throng_chart_destroy(throng_chart *chart);

/* Each returns 0 if there is no such name. A local column is STATE.NAME. */
THRONG_API throng_state throng_find_state(const throng_chart *chart, const char *name);
THRONG_API throng_column throng_find_column(const throng_chart *chart, const char *name);

/* For a name that the chart does not mention, returns the event that stands for it: "a.b" for
   "a.b.c", or else "*" if the chart has a wildcard. An event that a quoted descriptor matches
   exactly stands for no other; "a.b.*" then does, if the chart has that descriptor too. */
THRONG_API throng_event throng_find_event(const throng_chart *chart, const char *name);

/* Fields of different events have the same id if they have the same name and type. */
THRONG_API throng_field throng_find_field(const throng_chart *chart, throng_event event,
                                          const char *name);

typedef struct throng_ids {
  const uint32_t *items;
  uint32_t count;
} throng_ids;

typedef enum throng_part_kind {
  THRONG_PART_EVENT, /* a declared one */
  THRONG_PART_COLUMN,
  THRONG_PART_TRANSITION,
  THRONG_PART_STATE
} throng_part_kind;

/* What one call added to the builder. */
typedef struct throng_part {
  throng_part_kind kind;
  uint32_t id;
  throng_state subchart; /* the one that was open, or 0 */
} throng_part;

/* Each `desc` below is the descriptor as it was given. A subchart's parts use its own names. */
typedef struct throng_chart_info {
  const char *name;
  uint32_t states, transitions, events, columns, callees; /* ids run from 1 to these */
  size_t bytes_per_agent;                                 /* columns included, features not */
  throng_ids children, initial, own_transitions;          /* of the top, as for a state */
  const throng_part *parts;                               /* in the order that they were added */
  uint32_t part_count;
  uint64_t signature; /* a hash of all that a generated header holds: names, ids and types */
  const throng_chart_desc *desc;
} throng_chart_info;

typedef struct throng_state_info {
  const char *name;
  throng_state parent;
  throng_state_kind kind;
  bool atomic;     /* it can be active, and has no child that can */
  uint32_t timers; /* one for each different fixed delay, and for each other delayed transition */
  throng_ids children;        /* in document order, histories included */
  throng_ids initial;         /* the states that `desc->initial` names */
  throng_ids own_transitions; /* those that it is the source of, in document order */
  throng_ids deferred;        /* all the events that `desc->defer` matches */
  bool is_subchart;
  throng_params params; /* those of a subchart that set a column */
  const throng_state_desc *desc;
} throng_state_info;

typedef struct throng_transition_info {
  throng_state source;
  throng_ids targets;
  throng_ids events; /* all that its descriptors match */
  uint32_t timer;    /* of a delayed one, among those of its source */
  const throng_transition_desc *desc;
} throng_transition_info;

typedef struct throng_column_info {
  const char *name;
  throng_type type;
  throng_state local_to;
  throng_column part_of; /* the vector that it is a component of */
  bool shared;
  bool from_param;                /* `desc->initial` is a parameter of its subchart */
  const throng_column_desc *desc; /* null for a vector's component */
} throng_column_info;

/* A name that the chart calls, and that the host must bind. */
typedef struct throng_callee_info {
  const char *name;
  bool is_guard; /* or else an action */
} throng_callee_info;

typedef struct throng_field_info {
  const char *name;
  throng_field id;
  throng_type type;
  uint32_t offset; /* within the payload */
} throng_field_info;

typedef struct throng_event_info {
  const char *name;
  const throng_field_info *fields; /* a vector is listed as its components */
  uint32_t field_count;
  uint32_t payload_size;         /* that of a C struct of the fields */
  bool handled;                  /* some transition matches it */
  const throng_event_desc *desc; /* null if it is not declared */
  throng_event prefix;           /* "a" for "a.b.c", if the chart has "a" but no "a.b"; or 0 */
} throng_event_info;

/* The results live as long as the chart. Each is null for an id that the chart lacks. */
THRONG_API const throng_chart_info *throng_chart_about(const throng_chart *chart);
THRONG_API const throng_state_info *throng_state_about(const throng_chart *chart, throng_state id);
THRONG_API const throng_transition_info *throng_transition_about(const throng_chart *chart,
                                                                 throng_transition id);
THRONG_API const throng_event_info *throng_event_about(const throng_chart *chart, throng_event id);
THRONG_API const throng_column_info *throng_column_about(const throng_chart *chart,
                                                         throng_column id);

THRONG_API const throng_callee_info *throng_callee_about(const throng_chart *chart, uint32_t id);

#endif

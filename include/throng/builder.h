/* Describing a chart in C. Zero is a good default for every member, and all text is copied.
   The order of the calls is the chart's document order. Mistakes are kept until throng_build, so
   the calls in between need no checks.

   A name may hold any text. In a list, put one that has a space in single quotes: 'Low health'. A
   descriptor in quotes matches that event alone, unless .* follows it. In an expression, put an odd
   name of a column, field or guard in backticks: `hit points`, `can see`(). Within either kind of
   quote, write a backslash before that quote or a backslash. */
#ifndef THRONG_BUILDER_H
#define THRONG_BUILDER_H

#include <throng/base.h>

typedef struct throng_builder throng_builder;

/* Where a part of the chart came from, for error messages. Lines and columns count from 1. */
typedef struct throng_location {
  const char *file;
  uint32_t line, column;
} throng_location;

typedef enum throng_problem {
  THRONG_PROBLEM_NONE,
  THRONG_PROBLEM_MEMORY,
  THRONG_PROBLEM_FILE,        /* it cannot be read */
  THRONG_PROBLEM_SYNTAX,      /* malformed markup, expression, name or duration */
  THRONG_PROBLEM_UNKNOWN,     /* a name that refers to nothing */
  THRONG_PROBLEM_DUPLICATE,   /* a name declared twice */
  THRONG_PROBLEM_STRUCTURE,   /* a part that is missing, or cannot stand where it does */
  THRONG_PROBLEM_TYPE,        /* a value of the wrong type */
  THRONG_PROBLEM_UNSUPPORTED, /* valid SCXML that needs a script engine */
  THRONG_PROBLEM_LIMIT        /* too large or too deep */
} throng_problem;

typedef struct throng_error {
  throng_problem problem;
  uint32_t line, column;
  char text[1024]; /* "FILE:LINE:COLUMN: error: cause", less the parts that are not known */
  uint16_t file_length, cause_start; /* where those parts lie in the text */
} throng_error;

/* The end of the text, after "error: ". It is empty if there is no error. */
THRONG_API const char *throng_error_cause(const throng_error *error);

/* For code that reports errors of its own in the same form. `error` may be null. */
THRONG_API void throng_set_error(throng_error *error, throng_problem problem, throng_location where,
                                 const char *cause);

typedef struct throng_column_desc {
  const char *name;
  throng_type type;
  const char *initial; /* an expression over constants and earlier columns; 0 if absent */
  /* The column is visible only within this state, and gets its initial value on each entry. */
  throng_state local_to;
  bool shared; /* one value for the whole population, which only the host writes */
  throng_location where;
} throng_column_desc;

typedef struct throng_field_desc {
  const char *name;
  throng_type type;
  throng_location where;
} throng_field_desc;

typedef struct throng_fields {
  const throng_field_desc *items;
  size_t count;
} throng_fields;

typedef struct throng_event_desc {
  const char *name;
  throng_fields fields; /* the payload is a C struct of these, in this order */
  bool local;           /* each copy of a subchart has its own, named SUBCHART.NAME */
  throng_location where;
} throng_event_desc;

/* One field of a message that the chart sends. */
typedef struct throng_param {
  const char *name;
  const char *expr;
  throng_location where;
} throng_param;

typedef struct throng_params {
  const throng_param *items;
  size_t count;
} throng_params;

typedef struct throng_actions {
  const struct throng_action *items;
  size_t count;
} throng_actions;

/* Each kind reads the members of throng_action that are named here. */
typedef enum throng_action_kind {
  THRONG_ASSIGN = 1, /* column = expr */
  THRONG_RAISE,      /* event or event_expr, params: handled before the agent has settled */
  THRONG_SEND,       /* event or event_expr, params, delay or delay_expr, id, to_host or to_expr */
  THRONG_CANCEL,     /* id or id_expr: withdraws the agent's delayed sends with that id */
  THRONG_IF,         /* expr, then, otherwise */
  THRONG_LOG,        /* label, expr */
  THRONG_CALL,       /* name: an action that the host binds */
  THRONG_DESPAWN     /* expr, an agent, or else this one: it goes at the end of the step */
} throng_action_kind;

typedef struct throng_action {
  throng_action_kind kind;
  bool to_host;
  const char *column;
  const char *expr;
  const char *event, *event_expr;
  const char *delay;      /* a duration, such as "300ms" */
  const char *delay_expr; /* a symbol that holds a duration, or a number of seconds */
  const char *id, *id_expr;
  const char *to_expr; /* an agent. With neither this nor to_host, the agent sends to itself. */
  const char *label;
  const char *name;
  throng_params params;
  throng_actions then, otherwise;
  throng_location where;
} throng_action;

/* A value that a column has while a state is active. It gets its old one back afterwards. */
typedef struct throng_component {
  const char *column;
  const char *expr;
  bool while_inactive; /* the inverse */
  throng_location where;
} throng_component;

typedef struct throng_components {
  const throng_component *items;
  size_t count;
} throng_components;

/* Lists written in place: .on_entry = THRONG_ACTIONS({THRONG_RAISE, .event = "hit"}). In C++ such a
   list would die too soon, so name an array there, and write {array, std::size(array)}. */
#ifndef __cplusplus
#define THRONG_LIST(type, ...) \
  { (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type) }
#define THRONG_ACTIONS(...) THRONG_LIST(throng_action, __VA_ARGS__)
#define THRONG_COMPONENTS(...) THRONG_LIST(throng_component, __VA_ARGS__)
#define THRONG_FIELDS(...) THRONG_LIST(throng_field_desc, __VA_ARGS__)
#define THRONG_PARAMS(...) THRONG_LIST(throng_param, __VA_ARGS__)
#endif

typedef enum throng_state_kind {
  THRONG_STATE, /* atomic, or compound once it has children */
  THRONG_PARALLEL,
  THRONG_FINAL,
  THRONG_SHALLOW_HISTORY,
  THRONG_DEEP_HISTORY
} throng_state_kind;

typedef struct throng_state_desc {
  const char *name;    /* made up if absent */
  throng_state parent; /* 0 for the top of the chart */
  throng_state_kind kind;
  bool global_name; /* in a subchart, it is called NAME and not SUBCHART.NAME */
  /* Names, separated by spaces: where a compound state starts (its first child if absent), or where
     a history leads while it has no record. */
  const char *initial;
  throng_actions initial_actions;
  throng_actions on_entry, on_exit;
  throng_actions on_update; /* at the end of each step in which the state is active */
  throng_components components;
  const char *defer;       /* descriptors of events to keep, if no transition here takes them */
  throng_params done_data; /* of a final state: the payload of its parent's done event */
  throng_location where;
} throng_state_desc;

typedef enum throng_reset {
  THRONG_RESET_NONE,
  THRONG_RESET_SOURCE,
  THRONG_RESET_TARGET,
  THRONG_RESET_BOTH
} throng_reset;

typedef struct throng_transition_desc {
  throng_state source;    /* 0 for the top of the chart */
  const char *event;      /* descriptors, separated by spaces; absent for eventless or timed */
  const char *cond;       /* an expression */
  const char *target;     /* names, separated by spaces; absent to stay put */
  const char *after;      /* a duration, such as "300ms" */
  const char *after_expr; /* an expression, in seconds */
  /* An expression. The weighted transitions of one source and trigger are one random choice. */
  const char *weight;
  bool internal;
  throng_reset reset; /* whose history to forget */
  throng_actions actions;
  throng_location where;
} throng_transition_desc;

typedef struct throng_chart_desc {
  const char *name;
  const char *initial; /* as for a state */
  throng_actions initial_actions;
  throng_location where;
} throng_chart_desc;

typedef struct throng_subchart_desc {
  const char *name;
  throng_state parent;
  throng_params params; /* initial values for columns of the subchart, in place of their own */
  throng_location where;
} throng_subchart_desc;

/* Returns null when out of memory, which every call below accepts. `allocator` may be null. */
THRONG_API throng_builder *throng_builder_create(const throng_allocator *allocator);
THRONG_API void throng_builder_destroy(throng_builder *builder);

/* Optional: what belongs to the chart as a whole. */
THRONG_API void throng_describe_chart(throng_builder *builder, const throng_chart_desc *desc);

/* The ids that these return are the ones that the chart will use, or 0 after a mistake. The
   components of a vector column take the ids that follow its own. */
THRONG_API throng_column throng_add_column(throng_builder *builder, const throng_column_desc *desc);
THRONG_API throng_event throng_add_event(throng_builder *builder, const throng_event_desc *desc);
THRONG_API throng_state throng_add_state(throng_builder *builder, const throng_state_desc *desc);
THRONG_API void throng_add_transition(throng_builder *builder, const throng_transition_desc *desc);

/* What is added between these two, by calls or from a file, is one copy of a subchart. It hangs
   under a new state, which is returned, and which a parent or source of 0 then means. Its states
   and columns are named SUBCHART.NAME. Inside, a name is looked up there first, then further out.
 */
THRONG_API throng_state throng_begin_subchart(throng_builder *builder,
                                              const throng_subchart_desc *desc);
THRONG_API void throng_end_subchart(throng_builder *builder);

/* A new builder that holds all that the chart was built from, with the same ids. A state that had
   no name now has its made-up one. It does not depend on the chart, and is null when out of memory.
 */
THRONG_API throng_builder *throng_reopen(const throng_chart *chart,
                                         const throng_allocator *allocator);

/* By its full name, such as SUBCHART.NAME. 0 if there is none. */
THRONG_API throng_state throng_builder_find_state(const throng_builder *builder, const char *name);

/* Each is null past the last, and valid until the builder changes. A source's transitions count
   from 0, in document order. The names that a subchart's parts use are as it wrote them. */
THRONG_API const throng_state_desc *throng_builder_state(const throng_builder *builder,
                                                         throng_state state);
THRONG_API const throng_transition_desc *
throng_builder_transition(const throng_builder *builder, throng_state source, size_t index);

/* The source's later transitions move down by one. */
THRONG_API void throng_remove_transition(throng_builder *builder, throng_state source,
                                         size_t index);

/* Removes it and the states below it, with their transitions and local columns, and a subchart's
   columns and local events. Later ids move down at once to close the gaps, so look them up again.
   Whatever still names a removed part, such as a target or an `initial`, fails the build. */
THRONG_API void throng_remove_state(throng_builder *builder, throng_state state);

/* Replaces the `initial` of a state, or with 0 of the chart. It may be null. */
THRONG_API void throng_set_initial(throng_builder *builder, throng_state state,
                                   const char *initial);

/* For readers of file formats: notes a file that the chart depends on. */
THRONG_API void throng_add_file(throng_builder *builder, const char *path);

/* Each of those once, even if it could not be read: what to watch for edits. Null past the last. */
THRONG_API const char *throng_builder_file(const throng_builder *builder, size_t index);

/* For readers of file formats: records an error, so that throng_build fails. */
THRONG_API void throng_add_error(throng_builder *builder, throng_problem problem,
                                 throng_location where, const char *cause);

/* For readers of file formats: says that a state or column was lost to an error. A use of its name,
   or of a dotted name that has it as a part, is then no further error. */
THRONG_API void throng_excuse_name(throng_builder *builder, const char *name);

/* For readers of file formats: true once there is no use in reading on, since memory ran out, the
   chart is past a limit, or there are too many errors. */
THRONG_API bool throng_builder_has_given_up(const throng_builder *builder);

/* For readers of file formats: zeroed memory from the builder's allocator, which lasts as long as
   the builder. On failure it records an error and returns null. */
THRONG_API void *throng_builder_allocate(throng_builder *builder, size_t size);

/* Checks and compiles the chart. On failure returns null and fills `first_error`, if given.
   The builder stays usable, and the chart does not depend on it. */
THRONG_API throng_chart *throng_build(throng_builder *builder, throng_error *first_error);

/* Every error so far, those of the last throng_build included. Null past the last one. After 1,000
   comes one that says that there are more. */
THRONG_API const throng_error *throng_builder_error(const throng_builder *builder, size_t index);

#endif

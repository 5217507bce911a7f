/* What the stages of throng_build share. compile.c runs them in order. */
#ifndef THRONG_CHART_COMPILER_H
#define THRONG_CHART_COMPILER_H

#include "base/text.h"
#include "chart/builder.h"
#include "chart/chart.h"
#include "chart/pool.h"

/* The type of a column or field, which stays THRONG_INFERRED until a use settles it. */
typedef struct {
  throng_type type;
  throng_type assigned, compared; /* what this round's uses suggest */
} Variable;

typedef struct {
  const char *name;
  Variable *variable;
} FieldDraft;

typedef LIST(FieldDraft) FieldDrafts;

typedef struct {
  const char *name;
  FieldDrafts fields;
  bool declared;      /* so uses add no fields */
  bool inherits;      /* the fields of a declared prefix */
  bool is_descriptor; /* one that also matches longer names */
  bool is_local;
  Ids matches; /* the events that it matches as a descriptor */
} EventDraft;

typedef struct {
  throng_builder *builder;
  throng_chart *chart;
  Arena scratch;
  Pool pool;

  throng_state_desc *states;                /* by id, from ROOT */
  LIST(const TransitionPart *) transitions; /* beside the chart's */
  Ids *locals;                              /* by state */
  Variable *columns;
  LIST(EventDraft) events;
  Map field_ids;
  Map computed_events; /* by action: the draft of a send with a computed name */
  LIST(Variable *) untyped;
  Map final_tests; /* of runs of siblings */
  Map callee_ids;
  Map choices;         /* each weighted choice */
  Map field_reads;     /* in code that any event may run */
  uint32_t draws;      /* the places so far that draw a random number */
  uint32_t swap_store; /* the first of three that hold a vector while it is assigned */

  /* Events, fields and types are found by translating the chart in trial rounds, with errors muted,
     until one learns nothing new. */
  bool trial, learned;
  bool is_reshaped; /* it was nested too deep, so what is wrong with its structure is unknown */
  bool has_given_up;
} Compiler;

/* Where an expression stands. */
typedef struct {
  throng_location where;
  const Ids *events; /* those that can be current; null for any, or none */
  enum { IN_ACTION, IN_LOG, IN_GUARD, IN_EVENTLESS_GUARD, IN_INITIAL_VALUE } place;
  throng_state state; /* that holds it */
  throng_state subchart;
  bool updating;
} Scope;

/* compile.c */
PRINTF_LIKE(4, 5)
void tg_fail(Compiler *c, throng_problem problem, throng_location where, const char *format, ...);

_Noreturn void tg_stop_compiling(Compiler *c); /* after an error */

/* Is the name unknown only because of an earlier error? */
bool tg_is_lost_column(const Compiler *c, Scope scope, const char *name);

/* The end of a message about an unknown name: "; did you mean 'X'?", or nothing. */
const char *tg_hint(Compiler *c, const throng_suggestion *suggestion);
const char *tg_hint_among(Compiler *c, const char *name, const Map *names);

bool tg_read_duration(Compiler *c, const char *text, throng_location where, throng_time *duration);

/* names.c: what a name means where it is written. Each gives 0 for an unknown one. */
typedef struct {
  Slice name;
  bool is_quoted;
  bool is_exact; /* quoted, with no .* after it */
} ListedName;

/* Takes the next name off a list of targets or descriptors. False at its end, or if it is null. */
bool tg_next_name(Compiler *c, const char **list, ListedName *listed);

throng_state tg_state_named(Compiler *c, throng_state subchart, Slice name);
throng_column tg_column_named(Compiler *c, Scope scope, const char *name);
Slice tg_event_named(Compiler *c, throng_state subchart, Slice name); /* its full name */
void tg_spend_on_prefixes(Compiler *c, const char *name);             /* to look each up */
bool tg_is_done_of_subchart(const Compiler *c, const char *event);
uint32_t tg_callee_named(Compiler *c, const char *name, bool is_guard, throng_location where);
throng_symbol tg_id_salt(const Compiler *c,
                         Scope scope); /* keeps the send ids of subcharts apart */

/* states.c */
void tg_build_states(Compiler *c);

/* transitions.c */
void tg_resolve_initials(Compiler *c);
void tg_build_transitions(Compiler *c);

/* layout.c */
uint32_t tg_add_store(Compiler *c, uint32_t size, uint64_t initial);
uint32_t tg_add_scratch_store(Compiler *c, uint32_t size);
void tg_lay_out_states(Compiler *c);
void tg_lay_out_timers(Compiler *c);
void tg_finish_layout(Compiler *c);
void tg_add_sends_slot(Compiler *c);

/* variables.c */
const char *tg_component_name(Compiler *c, const char *vector, uint32_t index);
void tg_declare_columns(Compiler *c);
bool tg_check_variable(Compiler *c, const char *what, const char *name, throng_type type,
                       throng_location where);
void tg_track_variable(Compiler *c, Variable *variable);
void tg_suggest_type(throng_type *suggestion, throng_type type);
bool tg_settle_types(Compiler *c);

/* An untyped number is f64. */
static inline throng_type type_of(const Variable *variable) {
  return variable->type ? variable->type : THRONG_F64;
}

/* events.c */
void tg_declare_events(Compiler *c);
throng_event tg_mention_event(Compiler *c, const char *name, size_t length);
bool tg_check_event_name(Compiler *c, const char *name, throng_location where);
void tg_link_events(Compiler *c);
void tg_index_fields(Compiler *c);

const FieldDraft *tg_add_field(Compiler *c, FieldDrafts *fields, const char *name,
                               throng_type type);
const FieldDraft *tg_mention_field(Compiler *c, FieldDrafts *fields, bool may_add,
                                   const char *name);
throng_event_info tg_lay_out_payload(Compiler *c, const char *name, FieldDrafts fields);

/* about.c */
void tg_describe_parts(Compiler *c);

/* actions.c */
const Program *tg_translate_actions(Compiler *c, throng_actions actions, Scope scope);

/* components.c: wraps the entry and exit programs of the states that have any. */
void tg_translate_components(Compiler *c);

/* finals.c */
void tg_announce_final(Compiler *c, throng_state id, Ops *ops);

/* sends.c */
void tg_translate_send(Compiler *c, const throng_action *action, Scope scope, Ops *ops);

/* translate.c */
Scope tg_scope_of(const Compiler *c, throng_state state);
void tg_translate_chart(Compiler *c);

#endif

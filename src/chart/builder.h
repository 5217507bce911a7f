/* The builder: copies of the descriptors as given, and the errors so far. */
#ifndef THRONG_CHART_BUILDER_H
#define THRONG_CHART_BUILDER_H

#include "base/bits.h"
#include "chart/limits.h"

#include <stdarg.h>
#include <throng/builder.h>

/* A subchart goes by the id of its state, and the top of the chart by 0. Each part remembers the
   subchart in which the names that it uses are looked up first, and the number of the call that
   added it. */
typedef struct {
  throng_column_desc desc;
  throng_state subchart;
  throng_state initial_in; /* the outer subchart, if a parameter gave the initial value */
  throng_column part_of;
  uint32_t call;
} ColumnPart;

typedef struct {
  throng_state_desc desc;
  throng_state subchart; /* its own id, for the state of a subchart */
  throng_state outer;    /* these five are only for such a state */
  throng_params params;
  bool *params_used;
  uint32_t last_call, earlier_errors;
  uint32_t call;
  throng_state new_id; /* while a state is being removed; 0 if this one goes too */
} StatePart;

typedef struct {
  throng_event_desc desc;
  throng_state local_to; /* the subchart that has it to itself */
  uint32_t call;
} EventPart;

typedef struct {
  throng_transition_desc desc;
  throng_state subchart;
  uint32_t call;
} TransitionPart;

struct throng_builder {
  Arena arena;
  throng_chart_desc chart;
  LIST(ColumnPart) columns;
  LIST(EventPart) events;
  LIST(StatePart) states;
  LIST(TransitionPart) transitions;
  LIST(const char *) files;
  throng_state subchart; /* the one that is open */
  uint32_t calls;        /* that added a part */
  Map event_ids;         /* by name, and by whether a subchart declared it */
  LIST(throng_error *) errors;
  uint32_t own_errors;  /* those after these came from the last build */
  bool incomplete;      /* memory ran out or a limit was passed while a part was added */
  bool build_starved;   /* memory ran out during the last build */
  throng_error refusal; /* of that limit */
  Budget budget;
  Map excused;         /* the names of parts that errors have lost */
  uint64_t hint_steps; /* taken so far in looking for near misses */
  const char *last_file;
};

/* A part with no place of its own is reported at that of the part around it. */
static inline throng_location place_or(throng_location own, throng_location outer) {
  return own.file || own.line ? own : outer;
}

static inline StatePart *state_part(const throng_builder *builder, throng_state id) {
  return &builder->states.items[id - 1];
}

/* builder.c: complains of an id that no state has. 0 is the top of the chart. */
bool tg_knows_state(throng_builder *builder, throng_state state, throng_location where);

/* builder.c: runs `work` within tg_try, and leaves the builder incomplete if that fails. */
void tg_amend(throng_builder *builder, void (*work)(void *), void *context);

/* reopen.c: a deep copy of one that has no open subchart. Null when out of memory. */
throng_builder *tg_copy_builder(const throng_builder *builder);

/* own.c: these replace the host's pointers with copies. Call them within tg_try. */
void tg_own_chart(throng_builder *builder, throng_chart_desc *chart);
void tg_own_column(throng_builder *builder, throng_column_desc *column);
void tg_own_event(throng_builder *builder, throng_event_desc *event);
void tg_own_state(throng_builder *builder, throng_state_desc *state);
void tg_own_transition(throng_builder *builder, throng_transition_desc *transition);
void tg_check_length(throng_builder *builder, const char *name, throng_location where);
void tg_own_params(throng_builder *builder, throng_params *params, throng_location where);

/* errors.c. tg_complain is for a mistake in a call, which no later build can mend. */
PRINTF_LIKE(4, 5)
void tg_complain(throng_builder *builder, throng_problem problem, throng_location where,
                 const char *format, ...);

/* For a limit past which nothing more is added. Within tg_amend, follow it with tg_abandon. */
PRINTF_LIKE(3, 4)
void tg_note_limit(throng_builder *builder, throng_location where, const char *format, ...);

bool tg_is_excused(const throng_builder *builder, const char *name);

/* Whether a hint may still be looked for among that many names. They all share an allowance. */
bool tg_may_hint(throng_builder *builder, const char *name, size_t candidates);
uint64_t tg_steps_to_compare(const char *name); /* with one other */

/* Appends an error. It catches its own failure to allocate. */
void tg_report(throng_builder *builder, throng_problem problem, throng_location where,
               const char *format, va_list arguments);

#endif

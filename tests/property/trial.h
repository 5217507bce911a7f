/* One trial: a random chart and a random host, played to the reference and to one world for each
   instruction set. */
#ifndef PROPERTY_TRIAL_H
#define PROPERTY_TRIAL_H

#include "property/recipe.h"
#include "property/translate.h"
#include "reference/crowd.h"

enum { MOST_SUBJECTS = THRONG_ISA_AVX512 };

typedef struct Subject {
  throng_world *world;
  throng_population *population;
  /* The host keeps these between steps, and writes through them without telling the library. */
  char *writable[MOST_COLUMNS];

  /* The rest is the host's own, and would outlive the world. */
  Dice dice; /* for choices that must not change the trial */
  const throng_hook *hooks;
  char *hosted[MOST_COLUMNS];
  throng_array arrays[COLUMN_COUNT];
  size_t array_count;
  int capacity;

  struct Trial *trial;
  bool recorded;
  int calls_until_copy; /* 0 if none is due in this step */
} Subject;

typedef struct Trial {
  uint64_t seed;
  Dice dice;
  Recipe plan;
  Model *model;
  throng_chart *chart;
  uint32_t features;
  throng_column column_ids[MOST_COLUMNS];
  size_t strides[MOST_COLUMNS];
  Crowd expected;
  Subject subjects[MOST_SUBJECTS];
  int subject_count;
  LIST(throng_agent) handles; /* by the agent's number in the crowd */
  int step;
  bool failed;
} Trial;

#define FOR_EACH_SUBJECT(s, t) \
  for (Subject * (s) = (t)->subjects; (s) < (t)->subjects + (t)->subject_count; (s)++)

/* Makes one call of the host's to each world. `call` is evaluated after between_calls. */
#define CALL_EACH(s, t, call, wanted) \
  FOR_EACH_SUBJECT (s, t) between_calls(s), expect_status(t, s, call, wanted)

/* Making a population of a large chart takes longer than the rest of a trial. */
static inline bool may_replan(const Trial *t, Dice *from) {
  return t->plan.states < 100 || chance(from, 10);
}

/* trial.c */
typedef enum Verdict { AGREED, CUT_SHORT, DIFFERED } Verdict;

typedef throng_chart *(*ChartMaker)(Model *model, throng_error *error);

Verdict run_trial(uint64_t seed, ChartMaker make_chart);

/* trials.c: runs that many seeds, unless the environment says otherwise. Returns the exit status.
 */
int run_trials(uint64_t seeds, ChartMaker make_chart);

/* Reports the first failure of a trial, with its chart. `where` may be null. */
void fail(Trial *t, const Subject *where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void expect_status(Trial *t, const Subject *where, int got, int wanted);

/* subject.c */
void create_subjects(Trial *t);
void destroy_subjects(Trial *t);
throng_population_desc describe_population(const Trial *t, const Subject *s);
void open_world(Subject *s, throng_isa isa); /* with no agents, in place of the one that it had */
void forget_columns(Subject *s);

/* Readies each subject for as many slots as the reference has. */
void make_room(Trial *t);
const void *cell_to_read(const Trial *t, const Subject *s, int index, int slot);
void *cell_to_write(const Trial *t, Subject *s, int index, int slot);

/* copies.c. The first runs before each call that the host makes, and may swap the subject's world
   for an equal one. Outputs are read straight after their step, and nothing else holds a pointer
   into a world. */
void between_calls(Subject *s);
void plan_copies(Trial *t); /* for the next step */
void start_recording(Subject *s);
void check_replay(Subject *s);
void compare_hashes(Trial *t);

/* edits.c: moves the agents to another random chart, where the reference cannot follow. */
void check_edit(Trial *t);

/* values.c */
typedef struct PackedPayload {
  _Alignas(double) unsigned char bytes[FIELD_COUNT * sizeof(double)];
} PackedPayload;

void store_value(const Trial *t, ValueType type, double value, void *cell);
double load_value(const Trial *t, ValueType type, const void *cell);
bool same_value(double a, double b);
throng_phase library_phase(const Agent *one);

/* The message points to `payload`. */
throng_message pack_message(const Trial *t, Event sent, PackedPayload *payload);

/* host_hooks.c */
const throng_hook *bind_hooks(Trial *t, const Subject *s);

/* host_agents.c */
void spawn_agents(Trial *t, int count);
void churn_agents(Trial *t);
void write_columns(Trial *t);
void write_shared_column(Trial *t);

/* The number of a random slot's latest agent, or now and then of any agent there ever was. */
int random_agent(Trial *t);

/* Never the root, and often one that some agent is in. */
int random_state(Trial *t);

/* host_messages.c */
void send_messages(Trial *t);
void dispatch_messages(Trial *t);

/* host_control.c */
void change_tracing(Trial *t);
void request_state(Trial *t);
void change_pause(Trial *t);
void change_disabled(Trial *t);
void change_period(Trial *t);
void set_time_left(Trial *t);
void scale_time_left(Trial *t);
void tie_things(Trial *t);
void clear_changes(Trial *t);

/* host_queries.c */
void list_group(Trial *t);
void classify_agents(Trial *t);
void ask_about_agents(Trial *t);

/* compare.c */
StateSet configuration_of(Trial *t, const Subject *s, throng_agent agent);
bool has_value(const Agent *one, int column);
void compare_agent(Trial *t, int number);
void compare_step(Trial *t);

#endif

#include "property/trial.h"

#include <inttypes.h>
#include <stdarg.h>

void fail(Trial *t, const Subject *where, const char *format, ...) {
  if (t->failed) return;
  t->failed = true;
  print_chart(stderr, t->model);
  fprintf(stderr, "seed %" PRIu64 ", %d agents, step %d", t->seed, t->plan.agents, t->step);
  if (where) fprintf(stderr, ", %s", throng_isa_name(throng_world_isa(where->world)));
  fputs(": ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
}

void expect_status(Trial *t, const Subject *where, int got, int wanted) {
  if (got != wanted)
    fail(t, where, "a call gave %d (%s), not %d (%s)", got, throng_status_text(got), wanted,
         throng_status_text(wanted));
}

static void set_up(Trial *t, ChartMaker make_chart) {
  t->plan = draw_recipe(&t->dice);
  t->model = generate_chart(&t->dice, &t->plan);
  t->expected = crowd_create(t->model);
  APPEND(t->handles, 0);
  throng_error error;
  t->chart = make_chart(t->model, &error);
  if (t->chart)
    create_subjects(t);
  else
    fail(t, NULL, "the chart was refused: %s", error.text);
}

static void tear_down(Trial *t) {
  destroy_subjects(t);
  throng_chart_destroy(t->chart);
  crowd_destroy(&t->expected);
  model_destroy(t->model);
  free(t->handles.items);
}

static bool goes_on(const Trial *t) { return !t->failed && !t->expected.doubtful; }

/* With these, more than its states and columns hangs on where in its loop an agent stopped. */
static bool stopping_leaves_traces(const Recipe *plan) {
  return plan->uses[COMPONENTS] || plan->uses[DESPAWNS] || plan->uses[SPAWNS] || plan->uses[TIES] ||
         plan->uses[CHANGE_SETS];
}

static void step(Trial *t, int64_t dt) {
  crowd_step(&t->expected, dt);
  if (t->expected.stops > 0 && stopping_leaves_traces(&t->plan)) t->expected.doubtful = true;
  if (!goes_on(t)) return;
  make_room(t);
  CALL_EACH(s, t, throng_step(s->world, dt), THRONG_OK);
  compare_step(t);
}

/* Often just short of where a narrower clock would wrap. */
static int64_t random_start_time(Trial *t) {
  static const unsigned powers[] = {30, 31, 32, 33, 48};
  int64_t boundary = (int64_t)(UINT64_C(1) << PICK(&t->dice, powers));
  int64_t start = boundary - below(&t->dice, 12) * t->plan.time_unit;
  return start > 0 && chance(&t->dice, 60) ? start : 0;
}

/* Whole units make timers tie with each other and with the end of the step. */
static int64_t random_dt(Trial *t) {
  static const int units[] = {0, 0, 1, 1, 1, 2, 3, 7};
  int64_t dt = PICK(&t->dice, units) * t->plan.time_unit;
  if (chance(&t->dice, 15)) dt += between(&t->dice, dt > 0 ? -1 : 0, 1);
  return chance(&t->dice, 15) ? dt / 3 : dt;
}

typedef struct Move {
  void (*make)(Trial *t);
  Feature needs; /* FEATURE_COUNT for none */
  int percent;
} Move;

static const Move moves[] = {
    {send_messages, FEATURE_COUNT, 70},
    {list_group, FEATURE_COUNT, 30},
    {classify_agents, FEATURE_COUNT, 15},
    {ask_about_agents, FEATURE_COUNT, 50},
    {write_columns, WRITES, 70},
    {write_shared_column, SHARED_COLUMN, 40},
    {churn_agents, CHURN, 50},
    {change_tracing, TRACING, 20},
    {dispatch_messages, DISPATCHES, 60},
    {request_state, REQUESTS, 100},
    {change_pause, PAUSES, 80},
    {change_disabled, DISABLING, 80},
    {change_period, PERIODS, 20},
    {set_time_left, TIMER_CONTROL, 100},
    {scale_time_left, TIMER_CONTROL, 40},
    {tie_things, TIES, 60},
    {list_group, CHANGE_SETS, 100},
    {clear_changes, CHANGE_SETS, 80},
};

/* In any order, and some more than once. */
static void make_moves(Trial *t) {
  for (int i = 0; i < COUNT_OF(moves) && goes_on(t); i++) {
    Move next = PICK(&t->dice, moves);
    bool allowed = next.needs == FEATURE_COUNT || t->plan.uses[next.needs];
    if (allowed && chance(&t->dice, next.percent)) next.make(t);
  }
}

static void play(Trial *t) {
  step(t, random_start_time(t));
  spawn_agents(t, t->plan.agents);
  if (t->plan.uses[TRACING] && goes_on(t)) change_tracing(t);
  for (t->step = 1; t->step <= t->plan.steps && goes_on(t); t->step++) {
    plan_copies(t);
    if (chance(&t->dice, 60)) send_messages(t);
    make_moves(t);
    step(t, random_dt(t));
  }
}

Verdict run_trial(uint64_t seed, ChartMaker make_chart) {
  Trial t = {.seed = seed, .dice = {seed}};
  set_up(&t, make_chart);
  if (!t.failed) play(&t);
  if (goes_on(&t)) compare_hashes(&t);
  FOR_EACH_SUBJECT (s, &t)
    if (s->recorded && !t.failed) check_replay(s);
  if (goes_on(&t) && may_replan(&t, &t.dice)) check_edit(&t);
  tear_down(&t);
  if (t.failed) return DIFFERED;
  return t.expected.doubtful ? CUT_SHORT : AGREED;
}

/* throng_build: from descriptors to a chart. */
#include "base/floats.h"
#include "base/memory.h"
#include "chart/compiler.h"
#include "chart/plan.h"

#include <stdio.h>
#include <string.h>

void tg_fail(Compiler *c, throng_problem problem, throng_location where, const char *format, ...) {
  if (c->trial || (c->is_reshaped && problem == THRONG_PROBLEM_STRUCTURE)) return;
  va_list arguments;
  va_start(arguments, format);
  tg_report(c->builder, problem, where, format, arguments);
  va_end(arguments);
  if (c->builder->errors.count > MAX_ERRORS) tg_stop_compiling(c);
}

void tg_stop_compiling(Compiler *c) {
  c->has_given_up = true;
  tg_abandon(&c->scratch);
}

/* A state that was moved up no longer sees the local columns of its parent. */
bool tg_is_lost_column(const Compiler *c, Scope scope, const char *name) {
  return tg_is_excused(c->builder, name) ||
         (c->is_reshaped && c->chart->states[scope.state].depth == MAX_NESTING);
}

const char *tg_hint(Compiler *c, const throng_suggestion *suggestion) {
  if (!suggestion->best) return "";
  size_t size = strlen(suggestion->best) + sizeof "; did you mean ''?";
  char *hint = NEW(&c->scratch, char, size);
  (void)snprintf(hint, size, "; did you mean '%s'?", suggestion->best);
  return hint;
}

const char *tg_hint_among(Compiler *c, const char *name, const Map *names) {
  throng_suggestion suggestion = {.name = name};
  if (c->trial || !tg_may_hint(c->builder, name, names->count)) return "";
  for (size_t i = 0; i < names->capacity; i++) {
    const char *full = names->entries[i].key, *dot = full ? strrchr(full, '.') : NULL;
    throng_suggest(&suggestion, full);
    if (dot) throng_suggest(&suggestion, dot + 1);
    if (dot && suggestion.best == dot + 1) suggestion.best = full;
  }
  return tg_hint(c, &suggestion);
}

bool tg_read_duration(Compiler *c, const char *text, throng_location where, throng_time *duration) {
  throng_status status = throng_parse_duration(text, duration);
  if (status == THRONG_LIMIT)
    tg_fail(c, THRONG_PROBLEM_LIMIT, where, "the duration '%.80s' is too long for the clock", text);
  else if (status)
    tg_fail(c, THRONG_PROBLEM_SYNTAX, where,
            "'%.80s' is not a duration: write a number and us, ms or s, such as 300ms", text);
  return !status;
}

static bool has_errors(const Compiler *c) { return throng_builder_error(c->builder, 0) != NULL; }

static void translate_once(Compiler *c) {
  tg_link_events(c);
  tg_translate_chart(c);
}

/* The trial rounds share a pool, since each repeats most of the last. */
static void translate(Compiler *c) {
  c->trial = true;
  do {
    c->learned = false;
    translate_once(c);
  } while (tg_settle_types(c));
  c->trial = false;
  c->pool = (Pool){.arena = &c->chart->arena};
  translate_once(c);
  c->chart->registers = c->pool.registers;
}

static void compile(void *context) {
  Compiler *c = context;
  tg_build_states(c);
  tg_declare_columns(c);
  tg_lay_out_states(c);
  tg_resolve_initials(c);
  tg_build_transitions(c);
  tg_declare_events(c);
  tg_lay_out_timers(c);
  translate(c);
  tg_index_fields(c);
  tg_finish_layout(c);
  if (has_errors(c)) return;
  tg_describe_parts(c);
  c->chart->plan = tg_make_plan(c->chart, (Features){0}, &c->chart->arena, &c->scratch);
  if (c->chart->plan)
    c->chart->about.bytes_per_agent = tg_bytes_per_agent(c->chart->plan);
  else if (!c->scratch.budget->outcome)
    tg_fail(c, THRONG_PROBLEM_LIMIT, c->builder->chart.where,
            "the chart is too large: its limits are %d different transitions and exits, and %d "
            "comparisons in guards",
            MAX_MOVES, MAX_TESTS);
}

static void allocate_chart(void *context) {
  Compiler *c = context;
  c->chart = NEW(&c->scratch, throng_chart, 1);
}

/* The chart is the first thing in its own arena. */
static bool start_chart(Compiler *c) {
  Arena empty = c->scratch;
  if (!tg_try(&c->scratch, NULL, allocate_chart, c)) return false;
  c->chart->arena = c->scratch;
  c->scratch = empty;
  return true;
}

PRINTF_LIKE(2, 3) static void report_limit(throng_builder *builder, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tg_report(builder, THRONG_PROBLEM_LIMIT, builder->chart.where, format, arguments);
  va_end(arguments);
}

/* False if memory ran out. */
static bool compile_within_budget(Compiler *c) {
  Budget budget = build_budget();
  c->chart->arena.budget = c->scratch.budget = &budget;
  bool finished = tg_try(&c->chart->arena, &c->scratch, compile, c);
  c->chart->arena.budget = c->scratch.budget = NULL;
  if (budget.outcome == OUT_OF_BYTES)
    report_limit(c->builder, "the chart is too large: building it takes more than %d MiB",
                 MAX_BUILD_MIB);
  if (budget.outcome == OUT_OF_STEPS)
    report_limit(c->builder,
                 "the chart is too intricate: building it takes more than %d million steps",
                 MAX_BUILD_MEGASTEPS);
  return finished || budget.outcome || c->has_given_up;
}

static throng_chart *build(throng_builder *builder) {
  Compiler c = {.builder = builder, .scratch.allocator = builder->arena.allocator};
  builder->errors.count = builder->own_errors;
  builder->build_starved = false;
  builder->hint_steps = 0;
  builder->build_starved = !start_chart(&c) || !compile_within_budget(&c);
  tg_arena_release(&c.scratch);
  if (!has_errors(&c)) return c.chart;
  throng_chart_destroy(c.chart);
  return NULL;
}

throng_chart *throng_build(throng_builder *builder, throng_error *first_error) {
  FloatMode mode = tg_default_float_mode();
  throng_chart *chart = throng_builder_has_given_up(builder) ? NULL : build(builder);
  tg_restore_float_mode(mode);
  if (first_error) *first_error = chart ? (throng_error){0} : *throng_builder_error(builder, 0);
  return chart;
}

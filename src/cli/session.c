#include "session.h"

#include "chart_file.h"
#include "names.h"
#include "words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_origin(const Session *session, const char *severity) {
  if (!session)
    fputs("throng: ", stderr);
  else if (session->line)
    fprintf(stderr, "stdin:%zu: ", session->line);
  fprintf(stderr, "%s: ", severity);
}

__attribute__((format(printf, 3, 0))) static void
complain(const Session *session, const char *severity, const char *format, va_list arguments) {
  print_origin(session, severity);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

bool fail(const Session *session, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  complain(session, "error", format, arguments);
  va_end(arguments);
  return false;
}

void warn_of(const Session *session, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  complain(session, "warning", format, arguments);
  va_end(arguments);
}

bool fail_with(const Session *session, const throng_error *error) {
  return fail(session, "%.*s%s%s", error->file_length, error->text, error->file_length ? ": " : "",
              throng_error_cause(error));
}

bool succeeded(const Session *session, throng_status status) {
  return status == THRONG_OK || fail(session, "%s", throng_status_text(status));
}

static bool create_world(Session *session, const Options *options, throng_profiler profiler) {
  if (!throng_isa_available(options->isa))
    return fail(NULL, "this machine cannot run %s code", throng_isa_name(options->isa));
  throng_world_desc desc = {.isa = options->isa,
                            .seed = options->seed,
                            .threads = options->threads,
                            .profiler = profiler};
  throng_status status = throng_world_create(&desc, &session->world);
  const char *cap = getenv("THRONG_ISA");
  if (status == THRONG_BAD_ARGUMENT && cap)
    return fail(NULL, "unknown instruction set '%s' in THRONG_ISA%s", cap,
                hint_for(isa_names(), cap).text);
  return succeeded(NULL, status);
}

throng_population_desc describe_population(const throng_chart *chart, const Hooks *hooks,
                                           uint32_t features) {
  return (throng_population_desc){
      .chart = chart, .features = features, .hooks = hooks->items, .hook_count = hooks->count};
}

static bool spawn_agents(Session *session, uint32_t count) {
  throng_population_desc desc =
      describe_population(session->chart, &session->hooks, session->features);
  desc.capacity = count;
  throng_status status = throng_population_create(session->world, &desc, &session->population);
  if (status == THRONG_OK) status = throng_spawn(session->population, count, NULL);
  return status == THRONG_OK ||
         fail(NULL, "cannot spawn %u agents: %s", count, throng_status_text(status));
}

bool start_world(Session *session, const Options *options, throng_profiler profiler) {
  throng_world_destroy(session->world);
  session->world = NULL;
  for (uint32_t slot = 0; session->hooks.count && slot < options->agents; slot++)
    forget_answers(&session->hooks, slot);
  return create_world(session, options, profiler) && spawn_agents(session, options->agents);
}

bool open_session(Session *session, const Options *options, throng_callback action) {
  throng_builder *builder = read_chart(options->chart);
  *session = (Session){.chart = build_chart(builder), .json = options->json};
  watch_files(&session->watch, builder);
  throng_builder_destroy(builder);
  if (!session->chart) return false;
  return (session->watch.count && bind_callees(&session->hooks, session->chart, action)) ||
         succeeded(NULL, THRONG_NO_MEMORY);
}

void close_session(Session *session) {
  throng_world_destroy(session->world);
  free_hooks(&session->hooks);
  free_watch(&session->watch);
  throng_chart_destroy(session->chart);
}

bool parse_agents(const Session *session, const char *text, SlotRange *range) {
  uint32_t slots = throng_slot_count(session->population);
  *range = (SlotRange){0, slots};
  if (strcmp(text, "all") == 0) return true;

  const char *rest = read_count(text, &range->first);
  uint32_t last = range->first;
  if (rest && *rest == '-') rest = read_count(rest + 1, &last);
  if (!rest || *rest) return fail(session, "expected agents, as in 7, 0-99 or all, not '%s'", text);
  if (last < range->first) return fail(session, "the range '%s' runs backwards", text);
  if (last >= slots)
    return fail(session, "there is no agent %u; the last is %u (see --agents)", last, slots - 1);
  range->end = last + 1;
  range->numbered = true;
  return true;
}

throng_selection select_range(const Session *session, SlotRange range) {
  return throng_range(session->population, range.first, range.end - range.first);
}

bool parse_state(const Session *session, const char *name, throng_state *state) {
  *state = throng_find_state(session->chart, name);
  return *state || fail(session, "unknown state '%s'%s", name,
                        hint_for(state_names(session->chart), name).text);
}

/* `save`, `load`, `hash` and `reload`. */
#include "commands.h"

#include "chart_file.h"
#include "inspection.h"
#include "print.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_report(const char *verb, const char *path, const throng_report *report) {
  fprintf(stderr, "%s %s: %" PRIu64 " agent%s%s%s\n", verb, path, report->agents,
          plural(report->agents), *report->text ? "; " : "", report->text);
}

bool save_command(Session *session, SlotRange range, Words arguments) {
  (void)range;
  throng_error error;
  return throng_save_file(session->world, arguments.items[0], &error) == THRONG_OK ||
         fail_with(session, &error);
}

static throng_status enable_script_features(Session *session, throng_report *report) {
  throng_population_desc desc =
      describe_population(session->chart, &session->hooks, SCRIPT_FEATURES);
  throng_status status = throng_reload(session->population, &desc, report);
  if (status == THRONG_OK) session->features = SCRIPT_FEATURES;
  return status;
}

bool load_command(Session *session, SlotRange range, Words arguments) {
  (void)range;
  const char *path = arguments.items[0];
  throng_report report;
  throng_status status = throng_restore_file(session->world, path, &report);
  /* The script that saved it may have used features that this one does not. */
  if (status == THRONG_NOT_ENABLED && enable_script_features(session, &report) == THRONG_OK)
    status = throng_restore_file(session->world, path, &report);
  if (status != THRONG_OK) return fail_with(session, &report.error);
  if (*report.text) print_report("loaded", path, &report);
  return true;
}

bool hash_command(Session *session, SlotRange range, Words arguments) {
  (void)range, (void)arguments;
  uint64_t hash = 0;
  if (!succeeded(session, throng_hash(session->world, &hash))) return false;
  printf(session->json ? "{\"hash\":\"%016" PRIx64 "\"}\n" : "%016" PRIx64 "\n", hash);
  return true;
}

/* A reload that ran out of memory at its very end has still taken the chart. */
static bool move_agents(Session *session, const throng_chart *chart, Hooks *hooks,
                        const char *path) {
  if (!bind_callees(hooks, chart, log_action) || !copy_answers(hooks, &session->hooks))
    return succeeded(session, THRONG_NO_MEMORY);
  throng_population_desc desc = describe_population(chart, hooks, session->features);
  throng_report report;
  if (throng_reload(session->population, &desc, &report) == THRONG_OK)
    print_report("reloaded", path, &report);
  else
    fail_with(session, &report.error);
  return throng_population_chart(session->population) == chart;
}

static bool change_chart(Session *session, throng_chart *chart, const char *path) {
  Hooks hooks = {0};
  bool moved = move_agents(session, chart, &hooks, path);
  free_hooks(moved ? &session->hooks : &hooks);
  throng_chart_destroy(moved ? session->chart : chart);
  if (!moved) return false;
  session->hooks = hooks;
  session->chart = chart;
  return true;
}

/* The top file is the first that a builder reads. */
static const char *chart_path(const Session *session) { return session->watch.files[0].path; }

static void reload_chart(Session *session, const char *path) {
  bool same_file = strcmp(path, chart_path(session)) == 0;
  throng_builder *builder = read_chart(path);
  throng_chart *chart = build_chart(builder);
  bool changed = chart && change_chart(session, chart, path);
  if (chart && !changed)
    throng_add_error(builder, THRONG_PROBLEM_STRUCTURE, (throng_location){path},
                     "the agents cannot be moved to this chart; the terminal says why");
  show_errors_in_inspector(session, builder);
  if (!changed) warn_of(session, "%s was not reloaded; the old chart runs on", path);
  /* A broken edit may have added an include, and the mend may come there. */
  if (changed || same_file) watch_files(&session->watch, builder);
  throng_builder_destroy(builder);
  fflush(stderr);
}

void reload_edited_chart(Session *session) { reload_chart(session, chart_path(session)); }

bool reload_command(Session *session, SlotRange range, Words arguments) {
  (void)range;
  reload_chart(session, arguments.count ? arguments.items[0] : chart_path(session));
  return true;
}

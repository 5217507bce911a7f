#include "stage/stage.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *message) {
  (void)fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

void check(int64_t status) {
  if (status < 0) fail(throng_status_text((throng_status)status));
}

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory) fail("out of memory");
  return memory;
}

double seconds_now(void) { return omp_get_wtime(); }

/* The tasks are over when this returns, so there is nothing to wait for. */
static void *run_tasks(void *context, throng_task task, void *argument, uint32_t count) {
#pragma omp parallel for schedule(static, 1)
  for (uint32_t i = 0; i < count; i++) task(argument, i);
  return context;
}

static void finish_tasks(void *context, void *handle) { (void)context, (void)handle; }

void stage_open(Stage *stage, Settings settings) {
  *stage = (Stage){settings};
  omp_set_num_threads(settings.threads ? (int)settings.threads : 1);
  throng_world_desc desc = {
      .seed = settings.seed, .threads = settings.threads, .scheduler = {run_tasks, finish_tasks}};
  check(throng_world_create(&desc, &stage->world));
}

void stage_close(Stage *stage) {
  throng_world_destroy(stage->world);
  throng_builder_destroy(stage->edit);
  for (uint32_t i = 0; i < stage->cast_count; i++) throng_chart_destroy(stage->casts[i].chart);
}

/* A column must also keep its type, since the program reads it as a C array. */
static bool still_has(const throng_chart *chart, const throng_chart *old, const char *name) {
  const throng_column_info *column = throng_column_about(chart, throng_find_column(chart, name));
  const throng_column_info *was = throng_column_about(old, throng_find_column(old, name));
  if (was) return column && column->type == was->type && column->shared == was->shared;
  return column || throng_find_event(chart, name);
}

static throng_builder *create_builder(void) {
  throng_builder *builder = throng_builder_create(NULL);
  if (!builder) fail("out of memory");
  return builder;
}

/* Null, with the causes in the builder, if it will not do. */
static throng_chart *load_chart(const Stage *stage, const Cast *cast, throng_builder *builder) {
  char path[512], cause[256];
  (void)snprintf(path, sizeof path, "%s/%s", stage->settings.charts, cast->file);
  (void)throng_read_chart_file(builder, path);
  throng_chart *chart = throng_build(builder, NULL);
  const char *missing = chart && cast->position && !still_has(chart, cast->chart, cast->position)
                            ? cast->position
                            : NULL;
  for (const char *const *name = cast->needs; chart && name && *name; name++)
    if (!still_has(chart, cast->chart, *name)) missing = *name;
  if (!missing) return chart;
  (void)snprintf(cause, sizeof cause, "the program needs '%s' as it was", missing);
  throng_add_error(builder, THRONG_PROBLEM_STRUCTURE, (throng_location){path}, cause);
  throng_chart_destroy(chart);
  return NULL;
}

static throng_population_desc describe(const Cast *cast, const throng_chart *chart,
                                       throng_error *error) {
  throng_population_desc desc = cast->desc;
  desc.chart = chart;
  desc.error = error;
  return desc;
}

Cast *stage_add(Stage *stage, const Cast *cast) {
  if (stage->cast_count == MOST_CASTS) fail("the stage is full");
  Cast *added = &stage->casts[stage->cast_count++];
  throng_error error;
  *added = *cast;
  throng_builder *builder = create_builder();
  added->chart = load_chart(stage, cast, builder);
  if (!added->chart) fail(throng_builder_error(builder, 0)->text);
  throng_builder_destroy(builder);
  throng_population_desc desc = describe(cast, added->chart, &error);
  if (throng_population_create(stage->world, &desc, &added->population)) fail(error.text);
  return added;
}

static bool reload(const Stage *stage, Cast *cast, throng_builder *builder, throng_report *report) {
  throng_chart *chart = load_chart(stage, cast, builder);
  throng_population_desc desc = describe(cast, chart, NULL);
  if (chart) (void)throng_reload(cast->population, &desc, report);
  bool replaced = throng_population_chart(cast->population) == chart;
  if (chart && !replaced)
    throng_add_error(builder, report->error.problem, (throng_location){cast->file},
                     throng_error_cause(&report->error));
  throng_chart_destroy(replaced ? cast->chart : chart);
  if (replaced) cast->chart = chart;
  return replaced;
}

bool stage_reload(Stage *stage, char *message, size_t size) {
  bool all = true;
  (void)snprintf(message, size, "Reloaded the charts");
  for (uint32_t i = 0; i < stage->cast_count; i++) {
    throng_report report = {0};
    throng_builder *builder = create_builder();
    bool loaded = reload(stage, &stage->casts[i], builder, &report);
    throng_builder_destroy(all ? stage->edit : builder);
    if (all) stage->edit = builder;
    all &= loaded;
    if (*report.text)
      (void)snprintf(message, size, "Reloaded %s: %s", stage->casts[i].file, report.text);
  }
  if (!all) (void)snprintf(message, size, "%s", throng_builder_error(stage->edit, 0)->text);
  return all;
}

void stage_send(Stage *stage, const Cast *cast, const throng_batch *batch) {
  double start = seconds_now();
  check(throng_send_batch(cast->population, batch));
  stage->chart_seconds += seconds_now() - start;
}

void stage_step(Stage *stage, throng_time dt) {
  double start = seconds_now();
  check(throng_step(stage->world, dt));
  stage->chart_seconds += seconds_now() - start;
}

/* What the examples share: error checks, a world with one population, and printing its states.
   first_chart.c does without it. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

static inline _Noreturn void fail(const char *cause) {
  fprintf(stderr, "%s\n", cause);
  exit(1);
}

/* Passes on a count, a time or THRONG_OK. Every other status is negative. */
static inline int64_t check(int64_t result) {
  if (result < 0) fail(throng_status_text((throng_status)result));
  return result;
}

static inline throng_chart *load(const char *path) {
  throng_error error;
  throng_chart *chart = throng_load_chart(path, &error);
  if (!chart) fail(error.text);
  return chart;
}

static inline throng_chart *build(throng_builder *builder) {
  throng_error error;
  throng_chart *chart = throng_build(builder, &error);
  throng_builder_destroy(builder);
  if (!chart) fail(error.text);
  return chart;
}

typedef struct {
  throng_chart *chart;
  throng_world *world;
  throng_population *agents;
} Scene;

/* A new world with `count` agents of the chart. `options` may be null. */
static inline Scene open_scene(throng_chart *chart, size_t count,
                               const throng_population_desc *options) {
  Scene scene = {chart};
  throng_error error;
  throng_population_desc desc = options ? *options : (throng_population_desc){0};
  desc.chart = chart;
  desc.error = &error;
  check(throng_world_create(NULL, &scene.world));
  if (throng_population_create(scene.world, &desc, &scene.agents)) fail(error.text);
  check(throng_spawn(scene.agents, count, NULL));
  return scene;
}

static inline void close_scene(Scene scene) {
  throng_world_destroy(scene.world);
  throng_chart_destroy(scene.chart);
}

/* Sends every agent an event with no payload. */
static inline void tell(Scene scene, const char *event) {
  throng_message message = {throng_find_event(scene.chart, event)};
  check(throng_broadcast(throng_all(scene.agents), &message));
}

/* Prints a label as printf would, then each agent's atomic states: "label: Idle | Run Aim". */
static inline void show(Scene scene, const char *label, ...) {
  va_list values;
  va_start(values, label);
  vprintf(label, values);
  va_end(values);
  for (uint32_t slot = 0; slot < throng_slot_count(scene.agents); slot++) {
    printf(slot ? " |" : ":");
    for (throng_state id = 1; id <= throng_chart_about(scene.chart)->states; id++) {
      const throng_state_info *state = throng_state_about(scene.chart, id);
      if (state->atomic && throng_is_in(scene.agents, throng_agent_at(scene.agents, slot), id))
        printf(" %s", state->name);
    }
  }
  printf("\n");
}

#endif

#include "shapes.h"

#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>
#include <time.h>

enum { AGENTS = 100 };

typedef struct {
  Cost cost;
  size_t live_bytes;
  clock_t start; /* of the stage */
} Meter;

static void *allocate(void *context, size_t size, size_t alignment) {
  Meter *meter = context;
  meter->live_bytes += size;
  if (meter->live_bytes > meter->cost.peak_bytes) meter->cost.peak_bytes = meter->live_bytes;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *context, void *memory, size_t size) {
  ((Meter *)context)->live_bytes -= size;
  free(memory);
}

static bool end_stage(Meter *meter, Stage stage, throng_status status) {
  meter->cost.seconds[stage] = (double)(clock() - meter->start) / CLOCKS_PER_SEC;
  meter->start = clock();
  throng_error *error = &meter->cost.error;
  if (status && !error->problem) {
    error->problem = THRONG_PROBLEM_STRUCTURE;
    (void)snprintf(error->text, sizeof error->text, "%s", throng_status_text(status));
  }
  return !status;
}

static throng_chart *load(Meter *meter, const throng_bytes *text, const char *path) {
  meter->start = clock();
  throng_builder *builder = throng_builder_create(&(throng_allocator){allocate, release, meter});
  if (text)
    throng_read_chart_text(builder, text->data, text->size, path);
  else
    throng_read_chart_file(builder, path);
  throng_chart *chart = throng_build(builder, &meter->cost.error);
  throng_builder_destroy(builder);
  end_stage(meter, LOAD, THRONG_OK);
  if (chart) meter->cost.states = throng_chart_about(chart)->states;
  return chart;
}

static throng_status take_first_step(throng_world *world, throng_population *population) {
  throng_status status = throng_spawn(population, AGENTS, NULL);
  if (!status && throng_chart_about(throng_population_chart(population))->events)
    status = throng_broadcast(throng_all(population), &(throng_message){.event = 1});
  return status ? status : throng_step(world, THRONG_SECOND);
}

static void use(Meter *meter, const throng_chart *chart, uint32_t features) {
  throng_world *world = NULL;
  throng_population *population = NULL;
  throng_bytes saved = {.allocator = {allocate, release, meter}};
  throng_population_desc desc = {chart, .features = features, .error = &meter->cost.error};
  throng_world_create(&(throng_world_desc){saved.allocator}, &world);
  if (end_stage(meter, POPULATE, throng_population_create(world, &desc, &population)) &&
      end_stage(meter, STEP, take_first_step(world, population)) &&
      end_stage(meter, SAVE, throng_save(world, &saved)))
    end_stage(meter, RESTORE, throng_restore(world, saved.data, saved.size, NULL));
  throng_bytes_release(&saved);
  throng_world_destroy(world);
}

Cost cost_of_loading(const throng_bytes *text, const char *path) {
  Meter meter = {0};
  throng_chart_destroy(load(&meter, text, path));
  return meter.cost;
}

Cost cost_of(const Shape *shape, int states, uint32_t features) {
  Meter meter = {0};
  throng_bytes text = expand(shape->pattern, (states + shape->states - 1) / shape->states);
  throng_chart *chart = load(&meter, &text, "chart");
  if (chart) use(&meter, chart, features);
  throng_chart_destroy(chart);
  throng_bytes_release(&text);
  return meter.cost;
}

#include "playground.h"

/* Loading these for each input would take most of the time. */
static throng_chart *unit_chart, *edited_chart, *crow_chart;

throng_population_desc describe_units(Playground *ground, UnitKind kind) {
  const throng_chart *chart = kind.edited ? edited_chart : unit_chart;
  throng_population_desc desc = {chart, .features = kind.features, .change_readers = READERS,
                                 .hooks = ground->hooks, .arrays = ground->arrays};
  for (const throng_callee_info *callee;
       (callee = throng_callee_about(chart, (uint32_t)desc.hook_count + 1));)
    ground->hooks[desc.hook_count++] =
        (throng_hook){callee->name, kind.callback, .context = ground};
  for (throng_occasion on = THRONG_ON_EXIT; on <= THRONG_ON_UPDATE; on++)
    if (kind.observed >> on & 1)
      ground->hooks[desc.hook_count++] = (throng_hook){NULL, kind.callback, on, ground};
  if (!kind.has_arrays) return desc;
  Body *first = ground->bodies;
  ground->arrays[0] = (throng_array){throng_find_column(chart, "hp"), &first->hp, sizeof *first};
  ground->arrays[1] = (throng_array){throng_find_column(chart, "pos"), first->pos, sizeof *first};
  desc.array_count = COUNT_OF(ground->arrays);
  desc.capacity = MOST_BODIES;
  return desc;
}

void open_playground(Playground *ground, throng_world_desc desc, UnitKind kind) {
  if (!unit_chart) {
    unit_chart = chart_from_file(UNIT_CHART);
    edited_chart = chart_from_file(EDITED_CHART);
    crow_chart = chart_from_file(CROW_CHART);
  }
  *ground = (Playground){0};
  desc = with_limits(desc);
  throng_population_desc units = describe_units(ground, kind), crows = {crow_chart};
  REQUIRE(throng_world_create(&desc, &ground->world) == THRONG_OK, NULL);
  REQUIRE(throng_population_create(ground->world, &units, &ground->units) == THRONG_OK, NULL);
  REQUIRE(throng_population_create(ground->world, &crows, &ground->crows) == THRONG_OK, NULL);
}

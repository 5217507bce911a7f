/* Uses the loader and the stepper, so that the package must bring all that they link with. */
#include <stdlib.h>
#include <throng/throng.h>

int main(void) {
  throng_chart *chart = throng_load_chart("door.scxml", NULL);
  throng_world *world = NULL;
  throng_population *doors = NULL;
  throng_world_create(NULL, &world);
  throng_population_create(world, &(throng_population_desc){.chart = chart}, &doors);
  throng_spawn(doors, 100, NULL);
  throng_step(world, THRONG_SECOND);
  int64_t shut = throng_count(throng_in(throng_all(doors), throng_find_state(chart, "Shut")));
  throng_world_destroy(world);
  throng_chart_destroy(chart);
  return shut == 100 ? EXIT_SUCCESS : EXIT_FAILURE;
}

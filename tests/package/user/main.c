/* Uses the loader and the stepper, so that the package must bring all that they link with. */
#include <stdlib.h>
#include <string.h>
#include <throng/throng.h>

int main(void) {
  throng_chart *chart = throng_load_chart("door.scxml", NULL);
  throng_world *world = NULL;
  throng_population *doors = NULL;
  throng_world_create(NULL, &world);
  throng_population_create(world, &(throng_population_desc){.chart = chart}, &doors);
  throng_spawn(doors, 100, NULL);
  throng_step(world, THRONG_SECOND);
  throng_broadcast(throng_range(doors, 0, 25), &(throng_message){throng_find_event(chart, "open")});
  throng_step(world, THRONG_MILLISECOND);
  int64_t shut = throng_count(throng_in(throng_all(doors), throng_find_state(chart, "Shut")));
  throng_world_destroy(world);
  throng_chart_destroy(chart);
  /* A library that got its user's -ffast-math would not know a NaN. */
  bool exact = strcmp(throng_format_number(strtod("nan", NULL), THRONG_F64).text, "NaN") == 0;
  return shut == 75 && exact ? EXIT_SUCCESS : EXIT_FAILURE;
}

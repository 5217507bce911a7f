/* How do I load a chart, send it my own messages, and see who is in which state? */
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

enum { GUARDS = 100000, SHOTS = 1000 };

typedef struct {
  uint32_t victim;
  float damage;
} Shot;

static void check(throng_status status) {
  if (status) puts(throng_status_text(status)), exit(1);
}

int main(void) {
  /* Load and spawn. */
  throng_error error;
  throng_chart *chart = throng_load_chart("guard.scxml", &error);
  if (!chart) return puts(error.text), 1;
  throng_world *world = NULL;
  throng_population *guards = NULL;
  check(throng_world_create(NULL, &world));
  check(throng_population_create(world, &(throng_population_desc){.chart = chart}, &guards));
  check(throng_spawn(guards, GUARDS, NULL));

  /* Write columns. */
  float *dist = throng_column_write(guards, throng_find_column(chart, "dist"), THRONG_F32);
  for (int i = 0; i < GUARDS; i++) dist[i] = (float)(i % 50);

  /* Send and step. */
  static Shot shots[SHOTS];
  for (uint32_t i = 0; i < SHOTS; i++) shots[i] = (Shot){i, i % 2 ? 150 : 30};
  throng_event hit = throng_find_event(chart, "hit");
  throng_field_view amount = {throng_find_field(chart, hit, "amount"),
                              THRONG_MEMBER(shots, damage)};
  throng_batch batch = {SHOTS, .slots = THRONG_MEMBER(shots, victim), .event = hit,
                        .fields = &amount, .field_count = 1};
  check(throng_send_batch(guards, &batch));
  check(throng_step(world, 16 * THRONG_MILLISECOND));

  /* Read states. */
  for (throng_state id = 1; id <= throng_chart_about(chart)->states; id++)
    printf("%s: %d\n", throng_state_about(chart, id)->name,
           (int)throng_count(throng_in(throng_all(guards), id)));

  throng_world_destroy(world);
  throng_chart_destroy(chart);
  return 0;
}

/* Output:
Alive: 99500
Patrol: 79600
Chase: 19900
Rest: 0
Dead: 500
*/

#include <stdlib.h>
#include <string.h>
#include <throng/draw.h>
#include <throng/throng.h>

int main(void) {
  throng_chart *chart = throng_load_chart("door.scxml", NULL);
  throng_bytes dot = {0}, svg = {0};
  bool drawn = !throng_write_dot(chart, &dot, NULL) && !throng_draw_svg(dot.data, &svg, NULL) &&
               strstr(svg.data, ">Shut<");
  throng_bytes_release(&svg);
  throng_bytes_release(&dot);
  throng_chart_destroy(chart);
  return drawn ? EXIT_SUCCESS : EXIT_FAILURE;
}

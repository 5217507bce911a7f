#include "check.h"

#include "../chart_file.h"
#include "../print.h"

#include <stdlib.h>

static void print_amount(size_t count, const char *noun, const char *after) {
  printf("%zu %s%s%s", count, noun, plural(count), after);
}

int check_chart(const Options *options) {
  throng_chart *chart = load_chart(options->chart);
  if (!chart) return EXIT_FAILURE;
  const throng_chart_info *about = throng_chart_about(chart);
  printf("%s: ok: ", options->chart);
  print_amount(about->states, "state", ", ");
  print_amount(about->transitions, "transition", ", ");
  print_amount(about->events, "event", ", ");
  print_amount(about->columns, "column", ", ");
  print_amount(about->bytes_per_agent, "byte", " per agent\n");
  throng_chart_destroy(chart);
  return EXIT_SUCCESS;
}

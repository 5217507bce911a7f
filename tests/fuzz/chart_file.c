#include "chart_file.h"

#include "cli/check/check.h"
#include "scratch.h"
#include "trial.h"

#include <stdio.h>

/* The sanitizers write to the descriptor, so their reports still show. */
static void check_quietly(const throng_chart *chart, const char *name) {
  static FILE *nowhere;
  if (!nowhere) nowhere = fopen("/dev/null", "w");
  REQUIRE(nowhere, "/dev/null");
  FILE *usual = stderr;
  stderr = nowhere;
  print_warnings(chart, name);
  stderr = usual;
}

void try_chart_file(const void *text, size_t size, const char *name) {
  static bool filled;
  enter_scratch();
  if (!filled) refill_scratch();
  filled = true;
  open_budget(CHART_BUDGET);
  throng_error error;
  throng_chart *chart = chart_from_text(text, size, name, &error);
  if (chart) {
    write_scratch_file(name, text, size); /* warnings quote it */
    check_quietly(chart, name);
    REQUIRE(remove(name) == 0, name);
    try_chart(chart, choices_for(text, size));
  }
  close_budget();
  leave_scratch();
}

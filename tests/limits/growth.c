/* Prints what each shape of chart costs as it grows, for the table in docs/limits.md. An argument
   picks one shape. */
#include "shapes.h"

#include <stdio.h>
#include <string.h>
#include <throng/world.h>

static void print_cost(const Shape *shape, int states, uint32_t features) {
  Cost cost = cost_of(shape, states, features);
  printf("%-16s %6d %-4s", shape->name, states, features ? "all" : "none");
  for (Stage stage = LOAD; stage < STAGES; stage++) printf(" %8.1f", 1000 * cost.seconds[stage]);
  printf(" %8.1f %s\n", (double)cost.peak_bytes / (1 << 20), cost.error.text);
}

int main(int count, char **arguments) {
  printf("%-16s %s %8s %8s %8s %8s %8s %8s\n", "shape", "states with", "load ms", "populate",
         "step", "save", "restore", "peak MiB");
  for (const Shape *shape = shapes; shape->name; shape++) {
    if (count > 1 && strcmp(arguments[1], shape->name) != 0) continue;
    for (int states = 400; states <= 40000; states *= 10) print_cost(shape, states, 0);
    for (int states = 400; states <= 40000; states *= 10)
      print_cost(shape, states, THRONG_WITH_EVERYTHING);
  }
  return 0;
}

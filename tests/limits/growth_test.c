/* Ordinary charts fit the limits, and their memory grows in line with their size. */
#include "shapes.h"

#include <criterion/criterion.h>
#include <throng/world.h>

Test(growth, every_shape_takes_4096_states_with_every_feature_in_linear_memory) {
  enum { MOST_BYTES_FOR_A_STATE = 32 << 10 };
  for (const Shape *shape = shapes; shape->name; shape++) {
    Cost small = cost_of(shape, 410, THRONG_WITH_EVERYTHING);
    Cost large = cost_of(shape, 4096, THRONG_WITH_EVERYTHING);
    cr_expect_eq(large.error.problem, THRONG_PROBLEM_NONE, "%s: %s", shape->name, large.error.text);
    cr_expect_geq(large.states, 4096);
    cr_expect_leq(large.peak_bytes, 12 * small.peak_bytes, "%s", shape->name);
    cr_expect_leq(large.peak_bytes, (size_t)large.states * MOST_BYTES_FOR_A_STATE, "%s",
                  shape->name);
  }
}

#include "verdict.h"

CHECK_SUITE(reach);

Test(reach, only_the_outermost_unreachable_state_is_reported) {
  expect_warning("<state id='A'/>\n<state id='B'><state/><state/></state>", 2,
                 ":2:1: warning: 'B' is unreachable");
}

Test(reach, an_unreachable_source_leads_nowhere) {
  expect_contains(check_body("<state/><state><transition target='C'/></state><state id='C'/>").err,
                  "'C' is unreachable");
}

Test(reach, a_deep_target_passes_the_initial_state_by) {
  expect_warning("<state><transition event='e' target='C'/></state>"
                 "<state>\n<state id='B'/><state id='C'/></state>",
                 2, "'B' is unreachable");
}

Test(reach, other_regions_and_top_level_targets_are_entered) {
  expect_no_warning("<transition event='e' target='B'/><state/>"
                    "<parallel><state id='B'/><state><state/></state></parallel>");
}

#define THROUGH_HISTORY(type) \
  "<state><transition event='e' target='H'/></state>" \
  "<state><history id='H' type='" type "'><transition target='D'/></history>" \
  "<state>\n<state id='C'/><state id='D'/></state></state>"

Test(reach, shallow_history_starts_a_child_anew) {
  expect_no_warning(THROUGH_HISTORY("shallow"));
  expect_warning(THROUGH_HISTORY("deep"), 2, "'C' is unreachable");
}

Test(reach, a_history_with_no_default_enters_its_parent) {
  expect_no_warning("<state initial='H'><history id='H'/><state/></state>");
  expect_warning("<state>\n<history id='H'/><state/></state>", 2, "'H' is unreachable");
}

#include "verdict.h"

#include <stdio.h>
#include <stdlib.h>

CHECK_SUITE(loops);

#define STATE(id, inside) "<state id='" id "'>" inside "</state>"
#define TO(id) "<transition target='" id "'/>"
#define MAYBE_TO(id) "<transition cond='x' target='" id "'/>"

Test(loops, are_spelt_once) {
  expect_warning(STATE("A", TO("B")) "\n" STATE("B", TO("C")) STATE("C", TO("B")), 2,
                 "eventless loop: 'B' -> 'C' -> 'B' has no guard");
}

Test(loops, may_have_no_target) { expect_warning(STATE("A", "<transition/>"), 1, "'A' -> 'A'"); }

Test(loops, go_through_initial_states_regions_and_parents) {
  expect_warning(STATE("A", STATE("B", TO("A"))), 1, "eventless loop");
  expect_warning("<parallel id='P'><state/>" STATE("B", TO("P")) "</parallel>", 1,
                 "eventless loop");
  expect_warning(STATE("A", TO("B") "<state id='B'/>"), 1, "eventless loop");
}

Test(loops, with_a_way_out_are_left_alone) {
  expect_no_warning(STATE("A", MAYBE_TO("A")));
  expect_no_warning(STATE("A", MAYBE_TO("B") TO("A")) "<state id='B'/>");
  expect_no_warning(STATE("A", TO("A") STATE("C", MAYBE_TO("B"))) "<state id='B'/>");
  expect_no_warning(STATE("A", "<transition t:after='1s' target='A'/>"));
  expect_no_warning(TO("F") "<state/><final id='F'/>");
}

Test(loops, may_be_ended_by_another_region) {
#define SPINNING "<parallel>" STATE("A", "<transition/>")
  expect_no_warning(SPINNING STATE("C", MAYBE_TO("B")) "</parallel><state id='B'/>");
  expect_no_warning(SPINNING "<state/>" MAYBE_TO("B") "</parallel><state id='B'/>");
  expect_warning(SPINNING "<state/></parallel>", 1, "eventless loop");
}

Test(loops, may_be_as_long_as_a_large_chart) {
  enum { STATES = 4096 };
  char *text = NULL;
  size_t size = 0;
  FILE *file = open_memstream(&text, &size);
  fputs("<scxml>", file);
  for (int i = 0; i < STATES; i++) fprintf(file, STATE("s%d", TO("s%d")) "\n", i, (i + 1) % STATES);
  fputs("</scxml>", file);
  fclose(file);
  Outcome result = check_bytes(text, size);
  expect_contains(result.err, "eventless loop: 's0' -> ... -> 's4090' -> ");
  cr_expect_eq(count_warnings(&result), 1);
  free(text);
}

CHECK_SUITE(reentry);

Test(reentry, by_an_internal_transition_says_what_to_write) {
#define INTERNAL(id) "<transition event='e' type='internal' target='" id "'/>"
  expect_warning(STATE("A", INTERNAL("A")), 1, "re-enters 'A'; to stay put, omit the target\n");
  expect_warning(STATE("A", INTERNAL("A") "<state/>"), 1, "target a child\n");
  expect_no_warning(STATE("A", INTERNAL("B") "<state id='B'/>"));
  expect_no_warning(STATE("A", "<transition event='e' target='A'/>"));
}

#define RAISE(event) "<raise event='" event "'/>"
#define RAISING(event) "<onentry>" RAISE(event) "</onentry>"
#define ON(event, id) "<transition event='" event "' target='" id "'/>"

Test(loops, may_feed_on_what_they_raise) {
  expect_warning(STATE("A", RAISING("e") ON("e", "A")), 1, "raise loop: 'A' -> 'A' has no guard");
  expect_warning(STATE("A", "<transition event='e'>" RAISE("e.more") "</transition>"), 1,
                 "raise loop");
  expect_warning(STATE("A", "<onexit>" RAISE("e") "</onexit>" TO("B")) STATE("B", ON("e", "A")), 1,
                 "raise loop: 'A' -> 'B' -> 'A'");
  expect_warning(
      "<parallel><state/><state>" STATE("A", RAISING("e") ON("e", "A")) "</state></parallel>", 1,
      "raise loop");
}

Test(loops, that_raise_are_left_alone_if_they_may_end) {
  expect_no_warning(STATE("A", "<onentry><if cond='x'>" RAISE("e") "</if></onentry>" ON("e", "A")));
  expect_no_warning(STATE("A", RAISING("e") "<transition event='e' cond='x' target='A'/>"));
  expect_no_warning(STATE("A", RAISING("e") ON("e", "B")) STATE("B", ON("e", "A")));
  expect_no_warning(
      STATE("A", RAISING("e") RAISING("out") ON("e", "A") ON("out", "B")) "<state id='B'/>");
  expect_no_warning("<parallel id='P'><state>" STATE("A", ON("e", "A")) "</state>" STATE(
      "B", RAISING("e") ON("e", "P")) "</parallel>");
}

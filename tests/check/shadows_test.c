#include "verdict.h"

CHECK_SUITE(shadows);

#define GO(attributes) "<transition " attributes "/>"
#define IN_A(inside) "<state id='A'>" inside "</state>"
#define TWO(first, second) IN_A(GO(first) "\n" GO(second))

Test(shadows, descriptors_must_all_be_covered) {
  expect_warning(TWO("event='a'", "event='a.b' cond='x'"), 2, "shadowed: an earlier one on line 1");
  expect_warning(TWO("event='*'", "event='a b'"), 2, "shadowed");
  expect_warning(IN_A(GO("event='a'") GO("event='b'") "\n" GO("event='a b'")), 2, "shadowed");
  expect_no_warning(TWO("event='a.b'", "event='a'"));
  expect_no_warning(TWO("event='a'", "event='ab'"));
  expect_no_warning(TWO("event='a'", "event='a b'"));
  expect_no_warning(TWO("event='a'", "event='*'"));
  expect_no_warning(TWO("event='a' cond='x'", "event='a'"));
}

Test(shadows, a_weighted_choice_shadows_only_what_follows_it) {
#define SHARE GO("event='a' t:weight='1'")
  expect_no_warning(IN_A(SHARE SHARE));
  expect_no_warning(IN_A(SHARE GO("event='a b'") GO("event='c'")));
  expect_no_warning(TWO("event='a' t:weight='x'", "event='a'"));
  expect_no_warning(TWO("event='a' t:weight='0'", "event='a'"));
  expect_warning(IN_A(SHARE SHARE "\n" GO("event='a'")), 2, "shadowed");
  expect_warning(IN_A(SHARE GO("event='a'") "\n" SHARE), 2, "shadowed");
}

Test(shadows, a_parent_is_shadowed_only_by_all_of_its_children) {
#define PARENT(other) \
  IN_A("<state>" GO("event='a' target='B'") "</state>" other "\n" GO("event='a'"))
  expect_warning(PARENT("<state id='B'>" GO("event='*'") "</state>"), 2, "every state in 'A'");
  expect_warning(PARENT("<state id='B' t:defer='a'/>"), 2, "every state in 'A'");
  expect_no_warning(PARENT("<state id='B'>" GO("event='a' cond='x'") "</state>"));
  expect_no_warning(PARENT("<final id='B'/>"));
  expect_no_warning(
      "<parallel><state>" GO("event='a'") "</state><state/>" GO("event='a'") "</parallel>");
}

Test(shadows, a_deferral_comes_last) {
  expect_no_warning("<state t:defer='a'>" GO("event='a' cond='x'") "</state>");
  expect_warning("<state id='A' t:defer='a'>\n" GO("event='a'") "</state>", 1, "never defers 'a'");
}

Test(shadows, an_eventless_transition_comes_before_any_event) {
  expect_warning(TWO("target='B'", "event='a'") "<state id='B'/>", 2, "the eventless one");
  expect_warning(TWO("target='B'", "cond='x'") "<state id='B'/>", 2, "an earlier one");
  expect_no_warning(TWO("cond='x' target='B'", "event='a'") "<state id='B'/>");
}

Test(shadows, a_timer_never_fires_after_its_state_has_left) {
  expect_warning(TWO("t:after='2s'", "t:after='1s' target='A'"), 1, "timer of 2s never fires");
  expect_warning(TWO("t:after='1s'", "t:after='1000ms'"), 2, "the same delay");
  expect_warning(IN_A(GO("t:after='1s' target='A'") "<state>\n" GO("t:after='2s'") "</state>"), 2,
                 "leaves after 1s");
}

Test(shadows, a_timer_may_fire_if_its_state_may_stay) {
  expect_no_warning(TWO("t:after='1s'", "t:after='2s'"));
  expect_no_warning(TWO("t:after='1s' cond='x' target='A'", "t:after='2s'"));
  expect_no_warning(TWO("t:after='1s' event='a' target='A'", "t:after='2s'"));
  expect_no_warning(TWO("t:after='1s' target='A'", "t:afterexpr='x'"));
  expect_no_warning(
      IN_A(GO("t:after='1s' cond='x'") GO("t:after='1s' target='A'") GO("t:after='2s'")));
  expect_no_warning(
      IN_A(GO("t:after='1s' type='internal' target='B'") GO("t:after='2s'") "<state id='B'/>"));
}

Test(shadows, a_guard_that_is_repeated_gives_the_same_answer) {
#define TWICE(attributes) TWO(attributes, attributes)
  expect_warning(TWICE("event='a' cond='x > 1'"), 2, "on line 1 has the same trigger and guard");
  expect_no_warning(TWO("event='a' cond='x'", "event='b' cond='x'"));
  expect_no_warning(TWICE("event='a' cond='random( ) > x'"));
  expect_no_warning(TWICE("event='a' cond='ready()'"));
  expect_no_warning(TWICE("event='a' cond='x' t:weight='1'"));
  expect_no_warning(TWO("t:after='1s' cond='x'", "t:after='2s' cond='x'"));
}

#include "verdict.h"

CHECK_SUITE(events);

#define ON_ENTRY(actions) \
  "<state><transition event='order'/><onentry>\n" actions "</onentry></state>"

Test(events, that_come_back_must_be_handled) {
  expect_warning(ON_ENTRY("<raise event='ordre'/>"), 2,
                 "'ordre' is raised, but no transition handles it; did you mean 'order'?");
  expect_warning(ON_ENTRY("<if cond='x'><else/><send event='a' delay='1s'/></if>"), 2,
                 "'a' is sent to the agent itself");
  expect_no_warning(ON_ENTRY("<raise event='order.march'/>"));
}

Test(events, that_leave_need_no_transition) {
  expect_no_warning("<t:event name='a'/>" ON_ENTRY("<send event='a.b' target='#_parent'/>"));
  expect_no_warning(ON_ENTRY("<send event='a' targetexpr='_event.origin'/>"));
  expect_no_warning("<t:event name='a'/>" ON_ENTRY("<send eventexpr='\"a\"' target='#_parent'/>"));
}

Test(events, that_are_declared_must_be_used) {
  expect_warning("<t:event name='a'/>" ON_ENTRY(""), 1, "'a' is declared");
  expect_no_warning("<t:event name='a'/><state><transition event='a.b'/></state>");
  expect_no_warning("<t:event name='a'/><state><transition event='*'/></state>");
}

Test(events, that_are_deferred_must_be_handled) {
  expect_warning("<state t:defer='a'/>", 1, "'a' is deferred");
  expect_warning("<t:subchart id='S'><state t:defer=\"'a b'\"/></t:subchart>", 1,
                 "'a b' is deferred");
  expect_no_warning("<state t:defer='a *'><state><transition event='b'/></state></state>");
}

Test(events, may_be_noticed_by_an_eventless_guard) {
  expect_no_warning("<state><onentry><raise event='a'/></onentry>"
                    "<transition cond='_event.name == \"a\"' target='B'/></state><state id='B'/>");
}

Test(events, of_a_subchart_may_be_its_own) {
  static const char outer[] = "<t:include id='L' src='a.scxml'/><transition event='a'/>";
  save_as_editor("a.scxml", "<scxml><state><onentry><raise event='a'/></onentry></state></scxml>");
  expect_no_warning(outer);
  save_as_editor("a.scxml", "<scxml xmlns:t='urn:throng'><t:event name='a' local='true'/>\n"
                            "<state><onentry><raise event='a'/></onentry></state></scxml>");
  expect_warning(outer, 2, "'L.a' is raised");
}

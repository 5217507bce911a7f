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

Test(events, are_not_separated_by_commas) {
  expect_warning("<state><transition event='go, stop'/></state>", 1, "name, 'go,'; separate");
  expect_warning("<state><transition event='go,stop'/></state>", 1, "name, 'go,stop'; separate");
  expect_no_warning("<state><transition event=\"'go, stop' at(1,2)\"/></state>");
  expect_no_warning("<t:event name='a,b'/><state><transition event='a,b'/></state>");
}

Test(events, of_being_done_need_a_state_that_can_be) {
#define AWAITING(name, states) "<transition event='done.state." name "'/>" states
#define ENDING(id) "<state id='" id "'><final/></state>"
  expect_warning(AWAITING("q", ENDING("p")), 1, "no state is called 'q'");
  expect_warning(AWAITING("p", "<state id='p'>" ENDING("q") "</state>"), 1, "no final child");
  expect_warning(AWAITING("f", "<state><final id='f'/></state>"), 1, "it is its parent");
  expect_warning(AWAITING("p", "<parallel id='p'><state/>" ENDING("q") "</parallel>"), 1,
                 "has a region that cannot");
  expect_no_warning(
      AWAITING("p", "<parallel id='p'><parallel>" ENDING("q") "</parallel></parallel>"));
  expect_no_warning(AWAITING("*", ENDING("p")));
  expect_no_warning(AWAITING("p.*", ENDING("p.inner")));
  expect_no_warning(
      AWAITING("q", "<state><onentry><raise event='done.state.q'/></onentry></state>"));
  expect_no_warning(AWAITING(
      "S", "<t:subchart id='S'><state id='p'><final/>"
           "<transition event='done.state.p' target='f'/></state><final id='f'/></t:subchart>"));
}

Test(events, that_are_cancelled_must_be_sent) {
#define SEND_T1 "<send event='order' id='t1' delay='1s'/>"
  expect_warning(ON_ENTRY(SEND_T1 "<cancel sendid='tl'/>"), 2, "no send has the id 'tl'");
  expect_warning("<parallel>" ON_ENTRY(SEND_T1) "<t:subchart id='S'>" ON_ENTRY(
                     "<cancel sendid='t1'/>") "</t:subchart></parallel>",
                 3, "of its subchart");
  expect_no_warning(ON_ENTRY("<cancel sendid='t1'/><if cond='x'>" SEND_T1 "</if>"));
  expect_no_warning(ON_ENTRY("<cancel sendidexpr='_event.name'/>"));
}

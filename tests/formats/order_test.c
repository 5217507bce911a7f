/* Inline subcharts, and the attributes that keep a converted chart's ids and names. */
#include "reading.h"

Test(order, an_inline_subchart_has_its_own_names) {
  LoneAgent agent = start_agent(
      CHART("<datamodel><data id='x' expr='1'/></datamodel>"
            "<t:subchart id='Gun' initial='B'><param name='x' expr='x + 1'/>"
            "<datamodel><data id='x'/></datamodel><state id='A' t:global='true'/><state id='B'>"
            "<transition event='inner'><assign location='x' expr='10'/></transition>"
            "<transition event='outer' t:scope=''><assign location='x' expr='20'/></transition>"
            "</state></t:subchart>"));
  cr_expect(is_in(agent, "Gun.B"));
  cr_expect_eq(throng_find_state(agent.chart, "A"), 2);
  cr_expect_eq(number_in(agent, "Gun.x"), 2);
  deliver(agent, "inner");
  deliver(agent, "outer");
  cr_expect_eq(number_in(agent, "Gun.x"), 10);
  cr_expect_eq(number_in(agent, "x"), 20);
  finish_agent(agent);
}

Test(order, changes_ids_but_not_priority) {
  LoneAgent agent = start_agent(
      CHART("<state id='A'><transition event='go' target='B' t:order='9'/>"
            "<transition event='go' target='C'/><state id='Inner' t:order='1'/></state>"
            "<state id='B'><transition event='back' target='A'/></state><state id='C'/>"));
  cr_expect_eq(throng_find_state(agent.chart, "Inner"), 4);
  cr_expect_str_eq(throng_transition_about(agent.chart, 1)->desc->event, "back");
  deliver(agent, "go");
  cr_expect(is_in(agent, "B"));
  finish_agent(agent);
}

Test(order, refuses_what_has_no_place) {
  expect_refusal(IN_STATE("<state t:order='-1'/>"), THRONG_PROBLEM_SYNTAX, 3, "whole number");
  expect_refusal(IN_STATE("<state t:scope='Gun'/>"), THRONG_PROBLEM_UNKNOWN, 3, "called 'Gun'");
  expect_refusal(CHART("<t:subchart id='Gun'/><state>\n<transition t:scope='Gun'/></state>"),
                 THRONG_PROBLEM_STRUCTURE, 3, "added before it");
  expect_refusal(CHART("<t:subchart id='Gun'/>\n<state t:scope='Gun'/>"), THRONG_PROBLEM_STRUCTURE,
                 3, "added before it");
  expect_refusal(CHART("<t:subchart id='Gun'><transition t:scope=''/>\n<transition/></t:subchart>"),
                 THRONG_PROBLEM_STRUCTURE, 3, "after siblings");
  expect_refusal(ON_ENTRY("<log t:order='1'/>"), THRONG_PROBLEM_UNKNOWN, 3, "no attribute");
}

Test(order, keeps_spaces_when_asked) {
  throng_chart *chart =
      load_text(CHART("<state id=' A ' xml:space='preserve'><state id=' B '/></state>"));
  cr_expect_eq(throng_find_state(chart, " A "), 1);
  cr_expect_eq(throng_find_state(chart, "B"), 2);
  throng_chart_destroy(chart);
}

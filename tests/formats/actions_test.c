/* Executable content does what it says. */
#include "reading.h"

/* Appends a digit to x, so that x records what ran and in which order. */
#define MARK(digit) "<assign location='x' expr='x * 10 + " #digit "'/>"

#define HEARING(actions) \
  CHART("<datamodel><data id='x'/></datamodel><state><onentry>" actions "</onentry>" \
        "<transition event='one'>" MARK(1) "</transition>" \
                                           "<transition event='two'>" MARK( \
                                               2) "</transition></state>")

static void expect_marks(const char *text, throng_time dt, double marks) {
  LoneAgent agent = start_agent(text);
  advance(agent, dt);
  cr_expect_eq(number_in(agent, "x"), marks, "x is %g in: %s", number_in(agent, "x"), text);
  finish_agent(agent);
}

Test(actions, joins_several_entry_blocks) {
  expect_marks(
      ON_ENTRY(MARK(1) "</onentry><onexit>" MARK(9) "</onexit><onentry/><onentry>" MARK(2)), 0, 12);
}

#define BRANCHES(a, b, c) \
  ON_ENTRY("<if cond='" a "'>" MARK(1) MARK(2) "<elseif cond='" b "'/>" \
                                               "<elseif cond='" c "'/>" MARK(3) "<else/>" MARK(4) \
                                                   MARK(5) "</if>" MARK(6))

Test(actions, takes_the_first_branch_that_holds) {
  expect_marks(BRANCHES("true", "true", "true"), 0, 126);
  expect_marks(BRANCHES("false", "true", "true"), 0, 6);
  expect_marks(BRANCHES("false", "false", "true"), 0, 36);
  expect_marks(BRANCHES("false", "false", "false"), 0, 456);
}

Test(actions, gives_an_else_to_its_own_if) {
  expect_marks(ON_ENTRY("<if cond='true'><if cond='false'/><if cond='false'><else/>" MARK(
                   1) "</if>"
                      "<else/>" MARK(2) "</if>"),
               0, 1);
}

Test(actions, handles_internal_events_before_sent_ones) {
  expect_marks(HEARING("<send event='two'/><raise event='one'/>"), 0, 12);
  expect_marks(HEARING("<send event='two' type='scxml'/><send event='one' target='#_internal'/>"),
               0, 12);
}

Test(actions, delays_and_cancels_sends) {
  expect_marks(HEARING("<send event='one' delay='2s'/>"
                       "<send eventexpr=\"'two'\" delayexpr=\"'1s'\"/>"),
               2 * THRONG_SECOND, 21);
  expect_marks(HEARING("<send event='one' id='a' delay='1s'/><send event='one' id='b' delay='1s'/>"
                       "<send event='two' id='c' delay='1s'/>"
                       "<cancel sendid='a'/><cancel sendidexpr=\"'b'\"/>"),
               THRONG_SECOND, 2);
}

Test(actions, sends_a_namelist_and_params_to_the_host) {
  LoneAgent agent = start_agent(CHART(
      "<datamodel><data id='a' expr='1'/><data id='b' expr='2'/></datamodel><state><onentry>"
      "<send event='report' target='#_parent' namelist=' a\n  b '>"
      "<param name='c' expr='a + b'/><param name='d' location='b'/></send></onentry></state>"));
  throng_outputs outputs = throng_world_outputs(agent.world);
  cr_assert_eq(outputs.count, 1);
  cr_assert_eq(outputs.items[0].kind, THRONG_OUTPUT_MESSAGE);
  cr_assert_eq(throng_event_about(agent.chart, outputs.items[0].event)->field_count, 4);
  const double *fields = outputs.items[0].payload;
  cr_expect(fields[0] == 1 && fields[1] == 2 && fields[2] == 3 && fields[3] == 2);
  finish_agent(agent);
}

Test(actions, logs_a_label_and_a_value) {
  LoneAgent agent = start_agent(ON_ENTRY("<log label='answer' expr='6 * 7'/>"));
  throng_outputs outputs = throng_world_outputs(agent.world);
  cr_assert_eq(outputs.count, 1);
  cr_expect_str_eq(outputs.items[0].text, "answer: 42");
  finish_agent(agent);
}

Test(actions, logs_the_name_of_the_chart) {
  LoneAgent agent = start_agent(
      "<scxml name='Oven'><state><onentry><log expr='_name'/></onentry></state></scxml>");
  cr_expect_str_eq(throng_world_outputs(agent.world).items[0].text, "Oven");
  finish_agent(agent);
  expect_build_error(ON_ENTRY("<log expr='_sessionid'/>"), "use _self");
  expect_build_error(ON_ENTRY("<log expr='_event'/>"), "_event.name");
}

Test(actions, reads_a_field_by_its_key_and_undefined_as_null) {
  LoneAgent agent = start_agent(
      CHART("<datamodel><data id='x'/><data id='s' expr='undefined' t:type='symbol'/></datamodel>"
            "<state><onentry><send event='e'><param name='hit points' expr='7'/></send></onentry>"
            "<transition event='e' cond='s === undefined'>"
            "<assign location='x' expr=\"_event.data['hit points']\"/></transition></state>"));
  cr_expect_eq(number_in(agent, "x"), 7);
  finish_agent(agent);
  expect_build_error(ON_ENTRY("<log expr='_event.data[x]'/>"), "_event.data.FIELD");
}

Test(actions, joins_a_number_and_a_unit_into_a_delay) {
#define WAITING(delay) \
  CHART("<datamodel><data id='x' expr='100' t:type='f32'/></datamodel><state id='A'><onentry>" \
        "<send event='e' delayexpr=\"" delay "\"/></onentry><transition event='e' target='B'/>" \
        "</state><state id='B'/>")
  const char *const charts[] = {WAITING("x * 1000 + 100 + 'ms'"), WAITING("100.1+'s'"),
                                WAITING("(x ? 100100000 : 0) + 'us'")};
  for (size_t i = 0; i < sizeof charts / sizeof *charts; i++) {
    LoneAgent agent = start_agent(charts[i]);
    advance(agent, 100100 * THRONG_MILLISECOND - 1);
    cr_expect(is_in(agent, "A"), "%s", charts[i]);
    advance(agent, 1);
    cr_expect(is_in(agent, "B"), "%s", charts[i]);
    finish_agent(agent);
  }
  expect_build_error(WAITING("x ? 1 : 2 + 's'"), "a unit joins only a number");
  expect_build_error(WAITING("'1' + 's'"), "a unit joins only a number");
  expect_build_error(WAITING("x + 'min'"), "join only in a log");
}

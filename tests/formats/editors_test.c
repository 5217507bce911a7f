/* The habits of particular editors and interpreters. */
#include "reading.h"

#include <stdlib.h>
#include <string.h>

#define A_TO_B "<state id='A'><transition event='go' target='B'/></state><state id='B'/>"

static void expect_step(const char *text, const char *from, const char *event, const char *to) {
  LoneAgent agent = start_agent(text);
  cr_expect(is_in(agent, from), "not in %s: %.300s", from, text);
  deliver(agent, event);
  cr_expect(is_in(agent, to), "not in %s: %.300s", to, text);
  finish_agent(agent);
}

Test(editors, takes_layout_data_anywhere) {
#define INFO "<qt:editorinfo geometry='0;0;-60;-50;120;100'/>"
  expect_step(
      "<scxml xmlns:qt='http://www.qt.io/2015/02/scxml-ext' binding='early' initial=''>" INFO
      "<datamodel>" INFO "<data id='x' expr='1'>" INFO "</data></datamodel>"
      "<state id='Top'><initial>" INFO "<transition type='external' target='H'>" INFO
      "</transition></initial><history id='H' type='shallow'>" INFO "</history>"
      "<state id='A'><onentry><qt:metadata><qt:item key='k'/></qt:metadata>"
      "<if cond='x'>" INFO "<send event='go' delay='' target=''>" INFO "</send></if>"
      "</onentry><transition type='internal' event='go' target='B'>" INFO "</transition>"
      "</state><state id='B'><transition event='stop' target='C'/></state>"
      "<final id='C'>" INFO "</final></state></scxml>",
      "B", "stop", "C");
}

Test(editors, skips_a_huge_comment) {
  enum { SIZE = 8 << 20 };
  static const char start[] = CHART(A_TO_B) "<!--";
  char *text = malloc(SIZE);
  cr_assert_not_null(text);
  memset(text, 'V', SIZE);
  memcpy(text, start, sizeof start - 1);
  memcpy(text + SIZE - sizeof "-->", "-->", sizeof "-->");
  expect_step(text, "A", "go", "B");
  free(text);
}

Test(editors, no_break_spaces_may_indent) {
  static const char text[] = "<scxml>\n\u00A0 \u00A0<state id='a'>\u00A0</state>\n\u00A0</scxml>";
  throng_chart *chart = load_bytes(text, sizeof text - 1);
  cr_expect_eq(throng_find_state(chart, "a"), 1);
  throng_chart_destroy(chart);
}

Test(editors, reads_utf16_in_either_byte_order_with_or_without_a_mark) {
  static const char text[] = "<scxml><state id='Caf\xE9'/></scxml>";
  for (size_t variant = 0; variant < 4; variant++) {
    size_t low = variant % 2;
    size_t skipped = variant / 2 * 2;
    char bytes[2 * sizeof text] = {0};
    bytes[low] = '\xFF';
    bytes[1 - low] = '\xFE';
    for (size_t i = 0; text[i]; i++) bytes[2 + 2 * i + low] = text[i];
    throng_chart *chart = load_bytes(bytes + skipped, sizeof bytes - skipped);
    cr_expect_eq(throng_find_state(chart, "Café"), 1);
    throng_chart_destroy(chart);
  }
}

Test(editors, takes_punctuation_in_names) {
  expect_step("<scxml initial='(machine).a[0]'><state id='(machine).a[0]'>"
              "<transition event='xstate.after(1000)#m.a:b[1]' cond=\"In('(machine).a[0]')\" "
              "target='#b:c'/></state><state id='#b:c'/></scxml>",
              "(machine).a[0]", "xstate.after(1000)#m.a:b[1]", "#b:c");
}

Test(editors, takes_a_state_in_a_condition_with_no_quotes) {
  expect_step("<scxml><state id='A'><transition event='go' cond='In(B)' target='A'/>"
              "<transition event='go' cond='In(A)' target='B'/></state><state id='B'/></scxml>",
              "A", "go", "B");
}

Test(editors, takes_any_version_and_datamodel) {
  expect_step("<scxml version='0.9' datamodel='cplusplus:Model:model.h'>" A_TO_B "</scxml>", "A",
              "go", "B");
}

Test(editors, names_states_that_have_no_id) {
  expect_step("<scxml><parallel><state><history/><state><transition event='go' target='B'/></state>"
              "<final/></state></parallel><state id='B'/></scxml>",
              "_state4", "go", "B");
}

Test(editors, takes_the_attributes_of_drafts) {
  LoneAgent agent = start_agent(
      "<scxml id='Oven' initialstate='On' profile='ecmascript' exmode='lax'><state id='Off'/>"
      "<state id='On'><initial id='start'><transition target='End'><log level='1'/></transition>"
      "</initial><state id='End' final='true'/><transition event='done.state.On' target='B'/>"
      "</state><state id='B' final='false'/></scxml>");
  cr_expect_str_eq(throng_chart_about(agent.chart)->name, "Oven");
  cr_expect(is_in(agent, "B"));
  cr_expect_eq(throng_state_about(agent.chart, 4)->kind, THRONG_STATE);
  finish_agent(agent);
  expect_refusal("<scxml initial='A' initialstate='B'>" A_TO_B "</scxml>", THRONG_PROBLEM_STRUCTURE,
                 1, "not both");
}

Test(editors, takes_late_binding_where_it_changes_nothing) {
  LoneAgent agent =
      start_agent("<scxml binding='late'><datamodel><data id='x' expr='3'/></datamodel>"
                  "<state><datamodel><data id='y'/></datamodel></state></scxml>");
  cr_expect_eq(number_in(agent, "x"), 3);
  finish_agent(agent);
}

Test(editors, refuses_foreign_elements_that_would_be_lost) {
  const throng_problem refused = THRONG_PROBLEM_UNSUPPORTED;
  expect_refusal(
      IN_STATE("<xi:include xmlns:xi='http://www.w3.org/2001/XInclude' href='b.scxml'/>"), refused,
      3, "<t:include");
  expect_refusal(ON_ENTRY("<send event='e'>\n<my:body xmlns:my='urn:my'/></send>"), refused, 4,
                 "<param");
  expect_refusal(CHART("<final><donedata>\n<my:body xmlns:my='urn:my'/></donedata></final>"),
                 refused, 3, "<param");
}

Test(editors, takes_a_common_name_for_layout_only_in_a_transition) {
#define MINE(name) "<my:" name " xmlns:my='urn:my'/>"
  const throng_problem refused = THRONG_PROBLEM_UNSUPPORTED;
  expect_step("<scxml><state id='A'><transition event='go' target='B'>" MINE("waypoint")
                  MINE("note") "</transition></state><state id='B'/></scxml>",
              "A", "go", "B");
  expect_refusal(ON_ENTRY(MINE("note")), refused, 3, "<t:call");
  expect_refusal(DATA("<data id='x'>\n" MINE("position") "</data>"), refused, 4, "<my:position>");
  expect_refusal(IN_STATE("<transition><if cond='1'>\n" MINE("point") "</if></transition>"),
                 refused, 4, "<t:call");
  expect_refusal(IN_STATE("<transition>\n" MINE("beep") "</transition>"), refused, 4, "<t:call");
}

Test(editors, ignores_a_script_or_content_that_holds_nothing) {
  const throng_problem refused = THRONG_PROBLEM_UNSUPPORTED;
  expect_step("<scxml><script/><state id='Start'><onentry><script> // to do\n/* f() */</script>"
              "<send event='on'><content/></send></onentry><transition event='on' target='A'/>"
              "</state>" A_TO_B "</scxml>",
              "A", "go", "B");
  expect_refusal(ON_ENTRY("<script>// first\nf()</script>"), refused, 3, "use <assign>");
  expect_refusal(ON_ENTRY("<script>/* a */ f() /* b */</script>"), refused, 3, "use <assign>");
  expect_refusal(ON_ENTRY("<script src='a.js'/>"), refused, 3, "use <assign>");
  expect_refusal(ON_ENTRY("<send event='e'>\n<content expr='1'/></send>"), refused, 4, "<param");
}

Test(editors, sends_a_signal_of_qt_to_the_host) {
  LoneAgent agent = start_agent(ON_ENTRY("<send type='qt:signal' event='started'/>"));
  throng_outputs outputs = throng_world_outputs(agent.world);
  cr_assert_eq(outputs.count, 1);
  cr_expect_eq(outputs.items[0].event, throng_find_event(agent.chart, "started"));
  finish_agent(agent);
}

Test(editors, lets_a_parallel_state_name_a_region_as_initial) {
#define STARTING_AT(id) \
  CHART("<parallel initial='" id "'><state id='L'/><state id='R'>" A_TO_B "</state></parallel>")
  expect_step(STARTING_AT("L"), "A", "go", "B");
  expect_build_error(STARTING_AT("B"), "enters all its children");
}

Test(editors, takes_a_target_with_spaces_if_it_is_no_list) {
#define SPACED(more) \
  "<scxml initial='State 1'><state id='State 2'/>" more \
  "<state id='State 1'><transition event='go' target='State 2'/></state></scxml>"
  expect_step(SPACED(""), "State 1", "go", "State 2");
  expect_build_error(SPACED("<state id='2'/>"), "no state is called 'State'");
}

/* States, transitions and declarations reach the chart as they were written. */
#include "reading.h"

Test(structure, keeps_states_in_document_order) {
  throng_chart *chart =
      load_text("<scxml name='tree'><parallel id='P'><state id='A'><history id='H'/>"
                "<history id='D' type='deep'/><state/></state></parallel><final id='F'/></scxml>");
  static const throng_state_info expected[] = {
      {"P", 0, THRONG_PARALLEL, false},        {"A", 1, THRONG_STATE, false},
      {"H", 2, THRONG_SHALLOW_HISTORY, false}, {"D", 2, THRONG_DEEP_HISTORY, false},
      {NULL, 2, THRONG_STATE, true},           {"F", 0, THRONG_FINAL, true}};
  cr_expect_str_eq(throng_chart_about(chart)->name, "tree");
  cr_assert_eq(throng_chart_about(chart)->states, 6);
  for (throng_state id = 1; id <= 6; id++) {
    const throng_state_info *want = &expected[id - 1];
    const throng_state_info *state = throng_state_about(chart, id);
    if (want->name) cr_expect_eq(throng_find_state(chart, want->name), id);
    cr_expect(state->parent == want->parent && state->kind == want->kind, "state %u", id);
    cr_expect_eq(state->atomic, want->atomic, "state %u", id);
  }
  throng_chart_destroy(chart);
}

Test(structure, declares_typed_columns_and_fields) {
  throng_chart *chart =
      load_text(CHART("<t:event name='hit'><t:field name='hard' type='bool'/><t:field name='by' "
                      "type='agent'/></t:event><datamodel><data id='hp' t:type='f32'/></datamodel>"
                      "<state><datamodel><data id='mood' expr=\"'calm'\"/></datamodel></state>"));
  cr_expect_eq(throng_column_about(chart, throng_find_column(chart, "hp"))->type, THRONG_F32);
  cr_expect_eq(throng_column_about(chart, throng_find_column(chart, "mood"))->type, THRONG_SYMBOL);
  const throng_event_info *hit = throng_event_about(chart, throng_find_event(chart, "hit"));
  cr_assert_eq(hit->field_count, 2);
  cr_expect_eq(hit->fields[0].type, THRONG_BOOL);
  cr_expect_str_eq(hit->fields[1].name, "by");
  cr_expect_eq(hit->fields[1].type, THRONG_AGENT);
  throng_chart_destroy(chart);
}

Test(structure, reads_a_value_from_a_text_body) {
  LoneAgent agent =
      start_agent(CHART("<datamodel><data id='x'>\n 21\n</data></datamodel><state><onentry>"
                        "<assign location='x'>x &gt; 1 <![CDATA[&& x < 30]]> ? x * 2 : 0</assign>"
                        "</onentry></state>"));
  cr_expect_eq(number_in(agent, "x"), 42);
  finish_agent(agent);
}

Test(structure, reads_data_that_is_no_literal_as_a_string) {
  LoneAgent agent = start_agent(CHART(
      "<datamodel><data id='a'> it's\n  a \\ b </data><data id='b'>2024-01-05</data>"
      "<data id='c'>\"two\"</data><data id='d'>-1.5</data><data id='e'>true</data></datamodel>"
      "<state><onentry><log expr=\"a + '|' + b + '|' + c + '|' + d * e\"/></onentry></state>"));
  cr_expect_str_eq(throng_world_outputs(agent.world).items[0].text,
                   "it's a \\ b|2024-01-05|two|-1.5");
  finish_agent(agent);
  expect_build_error(DATA("<data id='x'>[1, 2]</data>"), "arrays need a script engine");
}

Test(structure, runs_the_actions_of_initial_and_history_transitions) {
  LoneAgent agent = start_agent(
      CHART("<datamodel><data id='x'/></datamodel><state id='Skipped'/>"
            "<initial><transition target='A'><assign location='x' expr='1'/></transition></initial>"
            "<state id='A'><initial><transition type='external' target='H'>"
            "<assign location='x' expr='x * 10 + 2'/></transition></initial>"
            "<history id='H'><transition target='C'><assign location='x' expr='x * 10 + 3'/>"
            "</transition></history><state id='B'/><state id='C'/></state>"));
  cr_expect(is_in(agent, "C"));
  cr_expect_eq(number_in(agent, "x"), 123);
  finish_agent(agent);
}

Test(structure, orders_a_parents_transition_among_its_children) {
  LoneAgent agent = start_agent(
      CHART("<datamodel><data id='x'/></datamodel><parallel>"
            "<state><transition event='e'><assign location='x' expr='x * 10 + 1'/></transition>"
            "</state><transition event='e'><assign location='x' expr='x * 10 + 2'/></transition>"
            "<state/><state><transition event='e'><assign location='x' expr='x * 10 + 3'/>"
            "</transition></state></parallel>"));
  deliver(agent, "e");
  cr_expect_eq(number_in(agent, "x"), 123);
  finish_agent(agent);
}

Test(structure, tells_internal_from_external_transitions) {
  LoneAgent agent = start_agent(
      CHART("<datamodel><data id='exits'/></datamodel><transition event='quit' target='End'/>"
            "<state><onexit><assign location='exits' expr='exits + 1'/></onexit><state id='B'/>"
            "<transition event='in' type='internal' target='B'/>"
            "<transition event='out' type='external' target='B'/></state><final id='End'/>"));
  deliver(agent, "in");
  cr_expect_eq(number_in(agent, "exits"), 0);
  deliver(agent, "out");
  cr_expect_eq(number_in(agent, "exits"), 1);
  deliver(agent, "quit");
  cr_expect(is_in(agent, "End"));
  finish_agent(agent);
}

Test(structure, passes_done_data_to_the_parent) {
  LoneAgent agent = start_agent(
      CHART("<datamodel><data id='x'/></datamodel><state id='Job'>"
            "<final><donedata><param name='score' expr='7'/></donedata></final>"
            "<transition event='done.state.Job'><assign location='x' expr='_event.data.score'/>"
            "</transition></state>"));
  cr_expect_eq(number_in(agent, "x"), 7);
  finish_agent(agent);
}

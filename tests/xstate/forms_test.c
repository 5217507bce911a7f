/* What compare.js cannot ask of XState 5: the forms of XState 4, and Throng's own choices. */
#include "machines.h"

#include <math.h>

/* Whether the transition on "go" from a, which is written in `text`, runs a's exit actions. */
static bool exits(const char *text) {
  LoneAgent agent = start_agent(json(text));
  deliver(agent, "go");
  bool has_left = number_in(agent, "left") == 1;
  finish_agent(agent);
  return has_left;
}

#define GOING(top, transition) \
  MACHINE(top "'id': 'm', 'context': {'left': 0},", \
          "'exit': {'type': 'xstate.assign', 'assignment': {'left': 1}}," \
          "'initial': 'c', 'states': {'c': {}}, 'on': {'go': " transition "}")
#define V4 "'predictableActionArguments': true,"

Test(xstate_forms, version_4_reenters_unless_it_names_a_child) {
  cr_expect(!exits(GOING("", "'a'")));
  cr_expect(exits(GOING(V4, "'a'")));
  cr_expect(exits(GOING(V4, "'#m.a.c'")));
  cr_expect(!exits(GOING(V4, "'.c'")));
  cr_expect(!exits(GOING(V4, "{'target': 'a', 'internal': true}")));
  cr_expect(exits(GOING("", "{'target': '.c', 'internal': false}")));
  cr_expect(!exits(GOING(V4 "'on': {'x': {'reenter': false}},", "'a'")));
}

Test(xstate_forms, version_4_does_not_reenter_a_child_that_is_active) {
#define RETURNING(top) \
  MACHINE(top "'context': {'left': 0}, 'on': {'go': '.a'},", \
          "'exit': {'type': 'xstate.assign', 'assignment': {'left': 1}}")
  cr_expect(exits(RETURNING("")));
  cr_expect(!exits(RETURNING(V4)));
}

Test(xstate_forms, version_4_has_lists_and_empty_events) {
  LoneAgent agent = start_agent(json("{'initial': 'a', 'states': {'c': {},"
                                     "'a': {'on': [{'event': '*', 'target': 'b', 'in': 'a'},"
                                     "             {'event': 'go', 'target': 'a'}]},"
                                     "'b': {'on': {'': [{'target': 'a', 'in': 'c'}, 'c']}}}}"));
  deliver(agent, "go");
  cr_expect(is_in(agent, "c"));
  finish_agent(agent);
}

Test(xstate_forms, a_named_delay_is_a_column_of_milliseconds) {
  const char *const machines[] = {
      MACHINE("'context': {'my wait': 30},", "'after': {'my wait': 'b'}"),
      MACHINE("'delays': {'my wait': 30},", "'after': {'my wait': 'b'}")};
  for (size_t i = 0; i < 2; i++) {
    LoneAgent agent = start_agent(json(machines[i]));
    advance(agent, 29999);
    cr_expect(is_in(agent, "a"));
    advance(agent, 1);
    cr_expect(is_in(agent, "b"));
    finish_agent(agent);
  }
}

Test(xstate_forms, a_delay_that_nobody_gave_never_ends) {
  LoneAgent agent =
      start_agent(json(MACHINE("'after': {'wait': '.b'},", "'after': {'wait': 'b'}")));
  advance(agent, INT64_C(1) << 50);
  cr_expect(is_in(agent, "a") && isinf(number_in(agent, "wait")));
  finish_agent(agent);
}

Test(xstate_forms, a_lone_delay_is_a_timer_of_its_state) {
  throng_chart *chart = load_text(json(MACHINE("", "'after': {'100': 'b'}")));
  cr_expect_eq(throng_state_about(chart, throng_find_state(chart, "a"))->timers, 1);
  throng_chart_destroy(chart);
}

Test(xstate_forms, different_params_make_different_names) {
  throng_chart *chart = load_text(json(MACHINE(
      "", "'entry': [{'type': 'play', 'params': {'n': 0.1}}, 'play', {'type': 'play', 'n': 2},"
          "          {'type': 'say', 'params': {'n': 1}}, {'type': 'say', 'params': {'n': 1}}]")));
  const char *const names[] = {"play({\"n\":0.1})", "play", "play({\"n\":2})", "say"};
  cr_assert_eq(throng_chart_about(chart)->callees, 4);
  for (uint32_t i = 0; i < 4; i++)
    cr_expect_str_eq(throng_callee_about(chart, i + 1)->name, names[i]);
  throng_chart_destroy(chart);
}

Test(xstate_forms, data_that_looks_like_a_call_changes_no_name) {
  throng_chart *chart = load_text(
      json(MACHINE("'context': {'guard': 'play'}, 'meta': {'entry': {'type': 'play', 'n': 2}},",
                   "'entry': {'type': 'play', 'params': {'actions': 'play'}}")));
  cr_assert_eq(throng_chart_about(chart)->callees, 1);
  cr_expect_str_eq(throng_callee_about(chart, 1)->name, "play");
  throng_chart_destroy(chart);
}

Test(xstate_forms, a_key_outranks_a_path_that_reads_the_same) {
  throng_chart *chart =
      load_text(json(MACHINE("", "'initial': 'b', 'states': {'b': {}, 'a.b': {}}")));
  const char *const names[] = {"a", "a.b#2", "a.b", "b"};
  for (uint32_t i = 0; i < 4; i++)
    cr_expect_str_eq(throng_state_about(chart, i + 1)->name, names[i]);
  throng_chart_destroy(chart);
}

Test(xstate_forms, emit_and_output_carry_fields) {
  throng_chart *chart = load_text(
      json(MACHINE("", "'entry': {'type': 'xstate.emit', 'event': {'type': 'hi', 'to all': true}},"
                       "'onDone': 'b', 'initial': 'c',"
                       "'states': {'c': {'type': 'final', 'output': {'score': 2}}}")));
  cr_expect_neq(throng_find_field(chart, throng_find_event(chart, "hi"), "to all"), 0);
  cr_expect_neq(throng_find_field(chart, throng_find_event(chart, "done.state.a"), "score"), 0);
  throng_chart_destroy(chart);
}

Test(xstate_forms, version_4_lists_its_delays) {
  LoneAgent agent =
      start_agent(json("{'initial': 'a', 'states': {'b': {}, 'c': {}, 'a': {'after': ["
                       "{'delay': 500, 'target': 'b', 'in': 'c'}, {'delay': 900, 'target': 'b'},"
                       "{'delay': 500, 'target': 'c'}]}}}"));
  advance(agent, 499 * THRONG_MILLISECOND);
  cr_expect(is_in(agent, "a"));
  advance(agent, THRONG_MILLISECOND);
  cr_expect(is_in(agent, "c"));
  finish_agent(agent);
}

Test(xstate_forms, version_4_sends_to_itself_after_what_it_raises) {
  LoneAgent agent = start_agent(
      json("{'initial': 'a', 'states': {'b': {'on': {'sent': 'c'}}, 'c': {}, 'wrong': {}, 'a': {"
           "'entry': [{'type': 'xstate.send', 'event': {'type': 'sent'}, 'id': 'sent'},"
           "          {'type': 'xstate.send', 'event': 'out', 'to': '#_parent'},"
           "          {'type': 'xstate.raise', 'event': 'raised'}],"
           "'on': {'sent': 'wrong', 'raised': 'b'}}}}"));
  cr_expect(is_in(agent, "c"));
  throng_outputs outputs = throng_world_outputs(agent.world);
  cr_assert_eq(outputs.count, 1);
  cr_expect_eq(outputs.items[0].event, throng_find_event(agent.chart, "out"));
  finish_agent(agent);
}

Test(xstate_forms, version_4_wraps_the_name_of_a_guard) {
  throng_chart *chart = load_text(
      json(MACHINE("", "'on': {'go': {'cond': {'type': 'xstate.guard', 'name': 'is ok'}}}")));
  cr_assert_eq(throng_chart_about(chart)->callees, 1);
  cr_expect_str_eq(throng_callee_about(chart, 1)->name, "is ok");
  throng_chart_destroy(chart);
}

Test(xstate_forms, strict_is_a_sign_of_version_4_and_empty_implementations_are_none) {
  cr_expect(exits(GOING("'strict': true,", "'a'")));
  cr_expect(!exits(GOING("'actions': {}, 'guards': {}, 'actors': {},", "'a'")));
}

Test(xstate_forms, an_object_in_the_context_is_a_column_for_each_member) {
  LoneAgent agent = start_agent(json(
      MACHINE("'context': {'at': {'x': 1, 'far': {'y': 2}}, 'items': [7], 'seen': {}},",
              "'on': {'go': {'actions': {'type': 'xstate.assign',"
              "                          'assignment': {'at': {'far': {'y': 4}, 'x': 3}}}}}")));
  cr_expect(number_in(agent, "at.x") == 1 && number_in(agent, "at.far.y") == 2);
  deliver(agent, "go");
  cr_expect(number_in(agent, "at.x") == 3 && number_in(agent, "at.far.y") == 4);
  for (const char *const *name = (const char *[]){"items", "seen", NULL}; *name; name++)
    cr_expect_eq(throng_column_about(agent.chart, throng_find_column(agent.chart, *name))->type,
                 THRONG_U32);
  finish_agent(agent);
}

Test(xstate_forms, a_machine_may_end_with_any_output) {
  LoneAgent agent =
      start_agent(json("{'initial': 'a', 'states': {'a': {'type': 'final', 'output': ['x']},"
                       "'b': {'type': 'final', 'output': 'ok'}}}"));
  cr_expect_eq(throng_agent_phase(agent.population, agent.handle), THRONG_PHASE_DONE);
  finish_agent(agent);
}

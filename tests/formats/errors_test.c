/* What the reader refuses, where it points, and what it advises. */
#include "reading.h"

#include <string.h>

Test(errors, names_the_nearest_to_a_typo) {
  const throng_problem unknown = THRONG_PROBLEM_UNKNOWN;
  expect_refusal(IN_STATE("<transtion/>"), unknown, 3, "did you mean 'transition'?");
  expect_refusal(IN_STATE("<transition taget='A'/>"), unknown, 3, "did you mean 'target'?");
  expect_refusal(IN_STATE("<transition t:aftr='1s'/>"), unknown, 3, "did you mean 't:after'?");
  expect_refusal(IN_STATE("<transition after='1s'/>"), unknown, 3, "t:after");
  expect_refusal(IN_STATE("<transition type='intenal'/>"), unknown, 3, "mean 'internal'?");
  expect_refusal(IN_STATE("<transition t:reset='all'/>"), unknown, 3, "source, target or both");
  expect_refusal(IN_STATE("<history type='depp'/>"), unknown, 3, "did you mean 'deep'?");
  expect_refusal(DATA("<data id='x' t:type='symbl'/>"), unknown, 3, "did you mean 'symbol'?");
  expect_refusal(CHART("<t:evnt name='e'/>"), unknown, 2, "did you mean 't:event'?");
  expect_refusal("<scxml xmlns:t='urn:trong'><state/></scxml>", unknown, 1, "'urn:throng'?");
}

Test(errors, says_what_to_use_for_what_needs_a_script_engine) {
  const throng_problem refused = THRONG_PROBLEM_UNSUPPORTED;
  expect_refusal(ON_ENTRY("<script>x = 1</script>"), refused, 3, "use <assign>");
  expect_refusal(ON_ENTRY("<foreach array='x' item='y'/>"), refused, 3, "no arrays");
  expect_refusal(IN_STATE("<invoke/>"), refused, 3, "#_parent");
  expect_refusal(ON_ENTRY("<send event='e'>\n<content>1</content></send>"), refused, 4, "<param");
  expect_refusal(ON_ENTRY("<send event='e' idlocation='x'/>"), refused, 3, "with 'id'");
  expect_refusal(ON_ENTRY("<send event='e' typeexpr='x'/>"), refused, 3, "'typeexpr'");
  expect_refusal(ON_ENTRY("<send event='e' type='basichttp'/>"), refused, 3, "remove the type");
  expect_refusal(ON_ENTRY("<send event='e' target='#_child'/>"), refused, 3, "targetexpr");
  expect_refusal(DATA("<data id='x' src='x.json'/>"), refused, 3, "'expr'");
  expect_refusal(IN_STATE("<state src='b.scxml'/>"), refused, 3, "<t:include");
  expect_refusal("<scxml binding='late'><state><datamodel>\n<data id='x' "
                 "expr='1'/></datamodel></state></scxml>",
                 refused, 2, "<onentry>");
}

Test(errors, refuses_a_foreign_element_that_stands_for_an_action_or_a_value) {
  const throng_problem refused = THRONG_PROBLEM_UNSUPPORTED;
  expect_refusal(ON_ENTRY("<my:explode xmlns:my='urn:game'/>"), refused, 3, "<my:explode>");
  expect_refusal(DATA("<data id='x'>\n<items xmlns='urn:game'/></data>"), refused, 4, "<items>");
}

Test(errors, refuses_missing_and_conflicting_attributes) {
  const throng_problem structure = THRONG_PROBLEM_STRUCTURE;
  expect_refusal(ON_ENTRY("<raise/>"), structure, 3, "needs the attribute 'event'");
  expect_refusal(ON_ENTRY("<if cond=' '/>"), structure, 3, "needs the attribute 'cond'");
  expect_refusal(ON_ENTRY("<send/>"), structure, 3, "needs event or eventexpr");
  expect_refusal(ON_ENTRY("<cancel/>"), structure, 3, "needs sendid or sendidexpr");
  expect_refusal(ON_ENTRY("<assign location='x'/>"), structure, 3, "needs expr or a text body");
  expect_refusal(DATA("<data id='x' expr='1'>2</data>"), structure, 3, "not both");
  expect_refusal(ON_ENTRY("<send event='e' eventexpr='x'/>"), structure, 3, "not both");
  expect_refusal(CHART("<state xmlns:s='http://www.w3.org/2005/07/scxml' id='A' s:id='B'/>"),
                 THRONG_PROBLEM_DUPLICATE, 2, "'id' twice");
}

Test(errors, refuses_misplaced_parts) {
  const throng_problem structure = THRONG_PROBLEM_STRUCTURE;
  expect_refusal(IN_STATE("<raise event='e'/>"), structure, 3, "<raise> cannot stand in <state>");
  expect_refusal(IN_STATE("waits here"), structure, 2, "stray text 'waits here'");
  expect_refusal(ON_ENTRY("<else/>"), structure, 3, "cannot stand in <onentry>");
  expect_refusal(ON_ENTRY("<if cond='x'><else/>\n<else/></if>"), structure, 4, "only one <else>");
  expect_refusal(ON_ENTRY("<if cond='x'><else/>\n<elseif cond='x'/></if>"), structure, 4,
                 "before <else>");
  expect_refusal(IN_STATE("<initial/><state/>"), structure, 3, "needs a <transition>");
  expect_refusal(IN_STATE("<history>\n<transition event='e' target='B'/></history>"),
                 THRONG_PROBLEM_UNKNOWN, 4, "no attribute 'event' here");
  expect_refusal(CHART("<state initial='B'>\n<initial/><state id='B'/></state>"), structure, 3,
                 "not both");
  expect_refusal("<html/>", structure, 1, "not <html>");
  expect_refusal("<scxml xmlns='urn:other'/>", structure, 1, "of another namespace");
}

Test(errors, advises_only_what_may_stand_there) {
  const throng_problem structure = THRONG_PROBLEM_STRUCTURE;
  expect_refusal(CHART("<parallel>\n<initial/></parallel>"), structure, 3, "parallel, history,");
  expect_refusal(CHART("<onentry/>"), structure, 2, "parallel, final, initial,");
}

Test(errors, explains_malformed_xml) {
  const throng_problem syntax = THRONG_PROBLEM_SYNTAX;
  expect_refusal("", syntax, 1, "the file is empty");
  expect_refusal("idle -> busy", syntax, 1, "is not SCXML");
  expect_refusal(IN_STATE("<transition cond='1 < 2'/>"), syntax, 0, "&lt;");
  expect_refusal(CHART("<state id='A'>\n"), syntax, 0, "<state> from line 2 is still open");
  expect_refusal("<scxml>\n<t:event name='e'/></scxml>", syntax, 2, "xmlns:t=\"urn:throng\"");
  expect_refusal("<!-- a -->\nnote <scxml/>", syntax, 2, "text before <scxml>");
  expect_refusal("\n<?xml version='1.0'?><scxml/>", syntax, 2, "nothing may come before");
}

Test(errors, points_at_the_element_for_an_error_that_the_compiler_finds) {
  static const char text[] = CHART("<state id='Idle'>\n   <transition target='Idel'/></state>");
  throng_status status = THRONG_OK;
  throng_builder *builder = read_bytes(text, strlen(text), &status);
  throng_error error = {0};
  cr_expect_null(throng_build(builder, &error));
  cr_expect_eq(error.problem, THRONG_PROBLEM_UNKNOWN);
  cr_expect_eq(strstr(error.text, "test.scxml:3:4: error: "), error.text, "%s", error.text);
  throng_builder_destroy(builder);
}

Test(errors, reports_every_mistake_in_one_pass) {
  static const char text[] = ON_ENTRY("<script>f()</script>\n<raise/>\n<log lable='a'/>");
  static const throng_problem expected[] = {THRONG_PROBLEM_UNSUPPORTED, THRONG_PROBLEM_STRUCTURE,
                                            THRONG_PROBLEM_UNKNOWN};
  throng_status status = THRONG_OK;
  throng_builder *builder = read_bytes(text, strlen(text), &status);
  for (uint32_t i = 0; i < 3; i++) {
    const throng_error *error = throng_builder_error(builder, i);
    cr_assert_not_null(error);
    cr_expect_eq(error->problem, expected[i]);
    cr_expect_eq(error->line, 3 + i);
  }
  cr_expect_null(throng_builder_error(builder, 3));
  throng_builder_destroy(builder);
}

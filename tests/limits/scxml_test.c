#include "edges.h"

#include <string.h>

#define END "</scxml>"
#define IN_A SCXML "<datamodel><data id='x'/></datamodel><state id='A'>"
#define OUT_OF_A "</state>" END
#define FIFTY "01234567890123456789012345678901234567890123456789"
#define EMPTY "<scxml><state/>"

Test(scxml, has_limits_on_its_parts) {
  static const Edge edges[] = {
      {"more than 65000 states", 65000, {SCXML, "<state/>", END}},
      {"more than 250000 transitions", 250000, {IN_A, "<transition/>", OUT_OF_A}},
      {"more than 65000 events", 65000, {IN_A "<transition event='", "e~ ", "'/>" OUT_OF_A}},
      {"more than 60000 columns",
       60000,
       {EMPTY "<datamodel>", "<data id='c~'/>", "</datamodel>" END}},
      {"longer than 4096 bytes", 4096, {SCXML "<state id='", "n", "'/>" END}},
      {"longer than 4096 bytes", 4096, {IN_A "<transition event='", "n", "'/>" OUT_OF_A}},
      {"the limit is 250 states", 250, {SCXML, "<state>", END, "</state>"}},
      {"30 of them parallel", 30, {SCXML, "<parallel>", END, "</parallel>"}},
      {"more than 32 different delays", 32, {IN_A, "<transition t:after='~s'/>", OUT_OF_A}},
      {"more than 1000 weighted", 1000, {IN_A, "<transition event='e' t:weight='1'/>", OUT_OF_A}},
      {"more than 4096 components",
       4096,
       {IN_A, "<state><t:component column='x' expr='~'/></state>", OUT_OF_A}},
      {"larger than 256 bytes",
       64,
       {SCXML "<state/><t:event name='e'>", "<t:field name='f~' type='f32'/>", "</t:event>" END}},
      {"more than 1000 parameters",
       1000,
       {SCXML "<t:subchart id='S'>",
        "<param name='c~' expr='1'/><datamodel><data id='c~'/></datamodel>", "</t:subchart>" END}},
      {"more than 1000 operands", 999, {IN_A "<transition cond='x", "+x", "'/>" OUT_OF_A}},
      {"nests more than 200 deep",
       200,
       {IN_A "<transition cond='", "(", "'/>" OUT_OF_A, ")", .middle = "x"}},
      {"conditions nest more than 1000 deep",
       1000,
       {IN_A "<onentry><if cond='x'>", "<elseif cond='x'/>", "</if></onentry>" OUT_OF_A}}};
  expect_edges(edges, COUNT_OF(edges));
}

Test(scxml, has_limits_on_its_tables) {
  static const Edge edges[] = {
      {"events times its different fields",
       8192,
       {SCXML "<state/>", "<t:event name='e~'><t:field name='f~'/></t:event>", END}},
      {"65000 columns, regions, history records and timers",
       21665,
       {SCXML "<parallel>", "<state><transition t:after='1s'/><transition t:after='2s'/></state>",
        "</parallel>" END}},
      {"65536 comparisons in guards",
       65535,
       {IN_A, "<transition event='e' cond='x * x > ~' target='A'/>", OUT_OF_A}}};
  expect_edges(edges, COUNT_OF(edges));
}

Test(scxml, has_limits_on_its_text) {
  static const Edge edges[] = {
      {"smaller than 16 MiB",
       (16 << 20) / 32 - 1,
       {EMPTY END, "                                ", ""}},
      {"1000000 equals signs", 1000000, {EMPTY "<!--", "=", "-->" END}},
      {"nested more than 600 deep", 599, {"<scxml xmlns:q='q'><state/>", "<q:a>", END, "</q:a>"}},
      {"longer than 256 bytes", 256, {"<scxml xmlns:q='", "q", "'><state/>" END}}};
  expect_edges(edges, COUNT_OF(edges));
}

/* Each is within the limits on parts, but would take far more than its size. */
Test(scxml, that_would_take_too_much_is_refused_early) {
  static const Edge bombs[] = {
      {"entities make the file",
       12,
       {"<!DOCTYPE scxml [<!ENTITY e0 'ha'>", "<!ENTITY e$ '&e~;&e~;&e~;&e~;&e~;&e~;&e~;&e~;'>",
        "]><scxml name='&e11;'/>"}},
      {"parsing the file takes more than 256 MiB",
       900000,
       {"<scxml xmlns:q='" FIFTY FIFTY FIFTY FIFTY FIFTY "'", " q:a~=''", "/>"}},
      {"reading it takes more than 256 MiB", 3000000, {SCXML, "<a/>", END}},
      {"building it takes more than 512 MiB",
       20000,
       {IN_A, "<transition event='e~ *'/>", OUT_OF_A}},
      {"building it takes more than 3000 million steps",
       60000,
       {SCXML, "<state><transition event='e~'/><transition event='*'/></state>", END}}};
  for (const Edge *bomb = bombs; bomb < bombs + COUNT_OF(bombs); bomb++) {
    throng_bytes text = expand(bomb->pattern, bomb->most);
    Cost cost = cost_of_loading(&text, "chart");
    expect_limit(cost.error, bomb->words);
    cr_expect_lt(cost.peak_bytes, 600 << 20);
    throng_bytes_release(&text);
  }
}

Test(scxml, cannot_give_its_elements_attributes_by_default) {
  char text[] = "<!DOCTYPE scxml [<!ATTLIST state id CDATA 'A'>]>" EMPTY END;
  Cost cost = cost_of_loading(&(throng_bytes){text, strlen(text)}, "chart");
  cr_expect_eq(cost.error.problem, THRONG_PROBLEM_UNSUPPORTED);
  cr_expect_not_null(strstr(cost.error.text, "write 'id' on each <state>"));
}

#include "edges.h"

#define IN_A "{'initial': 'a', 'states': {'a': {"
#define LONG "nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn"
#define OUT_OF_A "}}}"

Test(xstate, has_limits_on_its_parts) {
  static const Edge edges[] = {
      {"more than 65000 states", 64999, {IN_A "}", ", 's~': {}", "}}"}},
      {"more than 250000 transitions", 249999, {IN_A "'on': {'e': [", "null,", "null]}" OUT_OF_A}},
      {"more than 65000 events", 64999, {IN_A "'on': {", "'e~': {},", "'e': {}}" OUT_OF_A}},
      {"more than 60000 columns", 59999, {IN_A "}}, 'context': {", "'c~': 0,", "'c': 0}}"}},
      {"longer than 4096 bytes", 4096, {IN_A "}, '", "n", "': {" OUT_OF_A}},
      {"the limit is 250 states", 250, {"{", "'initial': 's~', 'states': {'s~': {", "}", "}}"}},
      {"30 of them parallel", 30, {"{", "'type': 'parallel', 'states': {'s~': {", "}", "}}"}},
      {"more than 32 different delays", 31, {IN_A "'after': {", "'1~': {},", "'2': {}}" OUT_OF_A}},
      {"more than 1000 operands",
       998,
       {IN_A "'on': {'e': {'guard': {'type': 'and', 'guards': [", "'g',", "'g']}}}" OUT_OF_A}}};
  expect_edges(edges, COUNT_OF(edges));
}

Test(xstate, stops_looking_for_hints_among_many_long_names) {
  throng_bytes text =
      expand((Pattern){IN_A "'always': '" LONG "'}", ", '" LONG "~': {}", "}}"}, 20000);
  cr_expect_str_eq(cost_of_loading(&text, "chart").error.text,
                   "chart: states.a.always: error: '(machine)' has no child called '" LONG "'");
  throng_bytes_release(&text);
}

Test(xstate, has_limits_on_its_text) {
  static const Edge edges[] = {
      {"smaller than 16 MiB",
       (16 << 20) / 64 - 1,
       {IN_A OUT_OF_A, "                                                                ", ""}},
      {"1000000 commas and opening brackets",
       999996,
       {IN_A "'description': '", ",", "'" OUT_OF_A}}};
  expect_edges(edges, COUNT_OF(edges));
}

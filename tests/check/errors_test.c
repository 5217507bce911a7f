#include "verdict.h"

#include <stdio.h>

CHECK_SUITE(errors);

#define check_literal(text) check_bytes(text, sizeof(text) - 1)

static void expect_errors(Outcome result, const char *err) {
  cr_expect_eq(result.exit_code, 1);
  cr_expect_str_eq(result.err, err, "got:\n%s", result.err);
}

Test(errors, of_the_reader_and_the_compiler_come_in_source_order) {
  expect_errors(
      check_literal("<scxml>\r\n"
                    "\t<state id='A'><transition target='Zed'/></state>\r"
                    "<state id='B' intial='A'/>\n"
                    "</scxml>"),
      "c.scxml:2:16: error: no state is called 'Zed'\n"
      "    2 |  <state id='A'><transition target='Zed'/></state>\n"
      "      |                ^\n"
      "c.scxml:3:1: error: <state> takes no attribute 'intial' here; did you mean 'initial'?\n"
      "    3 | <state id='B' intial='A'/>\n"
      "      | ^\n");
}

Test(errors, point_past_wide_characters_and_a_byte_order_mark) {
  expect_contains(check_literal("\xEF\xBB\xBF<scxml name='漢字'><oops/></scxml>").err,
                  "    1 | <scxml name='漢字'><oops/></scxml>\n"
                  "      |                    ^\n");
}

Test(errors, show_a_legacy_encoding_as_utf8) {
  expect_contains(check_literal("<?xml version='1.0' encoding='windows-1252'?>\n"
                                "<scxml name='\x80'><oops/></scxml>")
                      .err,
                  "    2 | <scxml name='€'><oops/></scxml>\n"
                  "      |                 ^\n");
}

Test(errors, show_utf16_as_utf8) {
  static const char narrow[] = "<scxml name='\xE9'><oops/></scxml>";
  for (size_t low = 0; low < 2; low++) {
    char wide[2 * sizeof narrow] = {0};
    wide[low] = '\xFF', wide[1 - low] = '\xFE';
    for (size_t i = 0; narrow[i]; i++) wide[2 + 2 * i + low] = narrow[i];
    expect_contains(check_bytes(wide, sizeof wide).err, "    1 | <scxml name='é'><oops/></scxml>\n"
                                                        "      |                 ^\n");
  }
}

Test(errors, hold_no_control_or_invalid_bytes) {
  expect_contains(check_literal("<scxml>\x1B[2J\xFF\0</scxml>").err, "| <scxml>�[2J��</scxml>\n");
  expect_contains(check_body("<state><transition target='a&#x9B;&#x202E;'/></state>").err,
                  "no state is called 'a��'");
}

Test(errors, show_only_the_nearby_part_of_a_huge_line) {
  static char text[50000];
  snprintf(text, sizeof text, "<scxml><state/>%20000s<oops/>%20000s</scxml>", "", "");
  char expected[512];
  snprintf(expected, sizeof expected, "    1 | ...%80s<oops/>%113s...\n      | %83s^\n", "", "",
           "");
  expect_contains(check_bytes(text, strlen(text)).err, expected);
}

Test(errors, of_an_include_follow_and_come_once) {
  save_as_editor("a.scxml", "<scxml><state><transition target='Q'/></state></scxml>");
  expect_errors(check_body("<t:include id='L' src='a.scxml'/><t:include id='R' src='a.scxml'/>\n"
                           "<state initial='Zed'><state/></state>"),
                "c.scxml:2:1: error: no state is called 'Zed'\n"
                "    2 | <state initial='Zed'><state/></state></scxml>\n"
                "      | ^\n"
                "a.scxml:1:15: error: no state is called 'Q'\n"
                "    1 | <scxml><state><transition target='Q'/></state></scxml>\n"
                "      |               ^\n");
}

Test(errors, from_a_pipe_have_no_source_line) {
  expect_errors(launch_piped(ARGUMENTS("check", "/dev/stdin"),
                             "<scxml><state><transition target='Q'/></state></scxml>"),
                "/dev/stdin:1:15: error: no state is called 'Q'\n");
}

#include "verdict.h"

#include <stdio.h>
#include <throng/snapshots.h>

Outcome check_bytes(const char *bytes, size_t size) {
  cr_assert_eq(throng_write_file("c.scxml", bytes, size, NULL), THRONG_OK);
  return launch(ARGUMENTS("check", "c.scxml"), "");
}

Outcome check_body(const char *body) {
  char text[8192];
  snprintf(text, sizeof text,
           "<scxml xmlns:t='urn:throng'><datamodel><data id='x'/></datamodel>%s</scxml>", body);
  return check_bytes(text, strlen(text));
}

int count_warnings(const Outcome *result) {
  int count = 0;
  for (const char *at = result->err; (at = strstr(at, ": warning: ")); at++) count++;
  return count;
}

void expect_no_warning(const char *body) {
  Outcome result = check_body(body);
  cr_expect_eq(result.exit_code, 0);
  cr_expect_str_empty(result.err, "%s", result.err);
}

void expect_warning(const char *body, int line, const char *words) {
  Outcome result = check_body(body);
  char place[32];
  snprintf(place, sizeof place, ".scxml:%d:", line);
  cr_expect_eq(result.exit_code, 0, "%s", result.err);
  cr_expect_eq(count_warnings(&result), 1, "%s\n%s", body, result.err);
  expect_contains(result.err, place);
  expect_contains(result.err, words);
}

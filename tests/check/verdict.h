/* Running `throng check` on a chart that a test writes, in a scratch folder. */
#ifndef THRONG_TESTS_CHECK_VERDICT_H
#define THRONG_TESTS_CHECK_VERDICT_H

#include "cli/launch.h"

#define CHECK_SUITE(name) \
  TestSuite(name, .init = enter_scratch_folder, .fini = remove_scratch_folder)

/* Saves it as c.scxml. */
Outcome check_bytes(const char *bytes, size_t size);

/* `body` goes inside <scxml>, from line 1. It has the prefix t, and a column x. */
Outcome check_body(const char *body);

int count_warnings(const Outcome *result);
void expect_no_warning(const char *body);

/* Expects one warning, on that line, that holds `words`. */
void expect_warning(const char *body, int line, const char *words);

#endif

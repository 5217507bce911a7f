/* Writing a chart as SCXML, and holding what loads from that to the original. */
#ifndef THRONG_TESTS_ROUND_TRIP_H
#define THRONG_TESTS_ROUND_TRIP_H

#include <criterion/criterion.h>
#include <throng/throng.h>

/* Destroys the builder, and fails the test if it has an error. */
throng_chart *build(throng_builder *builder);
throng_chart *build_text(const char *text);

/* Expects the same ids, hashes and logs, and the same text from a second conversion. Destroys the
   chart, and returns the text, which the caller frees. */
char *expect_round_trip(throng_chart *chart);

void expect_within(const char *text, const char *part);

#endif

#include "edges.h"

#include <string.h>

void expect_limit(throng_error error, const char *words) {
  cr_expect_eq(error.problem, THRONG_PROBLEM_LIMIT, "%s: %s", words, error.text);
  cr_expect_not_null(strstr(error.text, words), "no \"%s\" in: %s", words, error.text);
}

static throng_error error_with(Pattern pattern, int count) {
  throng_bytes text = expand(pattern, count);
  Cost cost = cost_of_loading(&text, "chart");
  throng_bytes_release(&text);
  return cost.error;
}

void expect_edges(const Edge *edges, size_t count) {
  for (const Edge *edge = edges; edge < edges + count; edge++) {
    throng_error error = error_with(edge->pattern, edge->most);
    cr_expect_eq(error.problem, THRONG_PROBLEM_NONE, "%s: %s", edge->words, error.text);
    expect_limit(error_with(edge->pattern, edge->most + 1), edge->words);
  }
}

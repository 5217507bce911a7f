#include "review.h"

#include "../session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void run_out_of_memory(void) {
  fail(NULL, "out of memory");
  exit(EXIT_FAILURE);
}

void *new_array(size_t count, size_t size) {
  void *array = calloc(count, size);
  if (!array) run_out_of_memory();
  return array;
}

const char *name_of(const throng_chart *chart, throng_state id) {
  return id ? throng_state_about(chart, id)->name : "the chart";
}

/* A place in JSON is "FILE: PATH". */
static const char *path_in(const char *place) {
  const char *colon = strstr(place, ": ");
  return colon ? colon + 2 : place;
}

Phrase mention(const Review *review, throng_transition id) {
  throng_location where = throng_transition_about(review->chart, id)->desc->where;
  Phrase result;
  if (where.line)
    (void)snprintf(result.text, sizeof result.text, "on line %u", where.line);
  else
    (void)snprintf(result.text, sizeof result.text, "at %s", path_in(where.file));
  return result;
}

bool is_given(const char *text) { return text && text[strspn(text, SPACES)]; }

bool is_timed(const throng_transition_desc *desc) { return desc->after || desc->after_expr; }

bool is_eventless(const throng_transition_desc *desc) {
  return !is_given(desc->event) && !is_timed(desc);
}

bool is_unguarded(const throng_transition_desc *desc) {
  return !is_given(desc->cond) || strcmp(desc->cond, "true") == 0;
}

static bool same_text(const char *a, const char *b) { return strcmp(a ? a : "", b ? b : "") == 0; }

static bool in_one_choice(const throng_transition_desc *a, const throng_transition_desc *b) {
  if (!is_given(b->weight) || !same_text(a->event, b->event)) return false;
  if (is_given(a->event) || (is_eventless(a) && is_eventless(b))) return true;
  throng_time first = 0, second = 0;
  return a->after && b->after && !throng_parse_duration(a->after, &first) &&
         !throng_parse_duration(b->after, &second) && first == second;
}

static bool always_has_a_share(const throng_transition_desc *desc) {
  char *end = NULL;
  bool positive = strspn(desc->weight, ".0123456789") && strtod(desc->weight, &end) > 0 && !*end;
  return positive && is_unguarded(desc);
}

bool is_last_word(const throng_chart *chart, throng_ids own, uint32_t index) {
  const throng_transition_desc *desc = throng_transition_about(chart, own.items[index])->desc;
  if (!is_given(desc->weight)) return is_unguarded(desc);
  for (uint32_t i = index + 1; i < own.count; i++)
    if (in_one_choice(desc, throng_transition_about(chart, own.items[i])->desc)) return false;
  for (uint32_t i = 0; i <= index; i++) {
    const throng_transition_desc *other = throng_transition_about(chart, own.items[i])->desc;
    if (in_one_choice(desc, other) && always_has_a_share(other)) return true;
  }
  return false;
}

throng_state domain_of(const throng_chart *chart, const throng_transition_info *transition) {
  throng_state domain = home_of(chart, transition);
  while (kind_of(chart, domain) == THRONG_PARALLEL) domain = parent_of(chart, domain);
  return domain;
}

throng_state subchart_around(const throng_chart *chart, throng_state id) {
  while (id && !throng_state_about(chart, id)->is_subchart) id = parent_of(chart, id);
  return id;
}

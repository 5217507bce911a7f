/* Transitions that repeat the event and the guard of an earlier one. */
#include "review.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  throng_state source, subchart;
  const char *event, *cond;
  throng_transition id;
} Test;

/* The host's guards and random() are the calls with no arguments. */
static bool may_vary(const char *cond) {
  for (; (cond = strchr(cond, '(')); cond++)
    if (cond[1 + strspn(cond + 1, SPACES)] == ')') return true;
  return false;
}

static bool is_plainly_guarded(const throng_transition_info *about) {
  const throng_transition_desc *desc = about->desc;
  return !is_unguarded(desc) && !may_vary(desc->cond) && !is_timed(desc) &&
         !is_given(desc->weight) && !is_implied(about->desc->where);
}

static int compare_tests(const Test *a, const Test *b) {
  if (a->source != b->source) return a->source < b->source ? -1 : 1;
  if (a->subchart != b->subchart) return a->subchart < b->subchart ? -1 : 1;
  int events = strcmp(a->event, b->event);
  return events ? events : strcmp(a->cond, b->cond);
}

static int compare_in_order(const void *left, const void *right) {
  const Test *a = left, *b = right;
  int tests = compare_tests(a, b);
  return tests ? tests : (a->id > b->id) - (a->id < b->id);
}

void find_repeated_guards(Review *review) {
  Test *tests = new_array(review->about->transitions + 1, sizeof *tests);
  size_t count = 0;
  for (throng_transition id = 1; id <= review->about->transitions; id++) {
    const throng_transition_info *about = throng_transition_about(review->chart, id);
    if (is_plainly_guarded(about))
      tests[count++] = (Test){about->source, review->inventory.transition_scopes[id],
                              about->desc->event ? about->desc->event : "", about->desc->cond, id};
  }
  qsort(tests, count, sizeof *tests, compare_in_order);
  for (size_t i = 1, first = 0; i < count; i++) {
    if (compare_tests(&tests[first], &tests[i]) != 0)
      first = i;
    else
      note_warning(&review->notes, throng_transition_about(review->chart, tests[i].id)->desc->where,
                   SHADOWED "an earlier one %s has the same trigger and guard",
                   mention(review, tests[first].id).text);
  }
  free(tests);
}

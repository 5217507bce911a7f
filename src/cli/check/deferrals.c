/* Reading a state's `defer`, for which the chart gives no events. */
#include "review.h"

#include <string.h>

bool has_plain_deferral(const throng_chart *chart, throng_state id) {
  const char *list = throng_state_about(chart, id)->desc->defer;
  return is_given(list) && !strchr(list, '\'') && !subchart_around(chart, id);
}

static bool matches(const char *word, size_t length, const char *event) {
  static const char done[] = "done.state.";
  if (word[length - 1] == '*') length--;
  if (length && word[length - 1] == '.') length--;
  if (!length) return true;
  /* A subchart is not done when a state inside it is, whose name begins with its own. */
  bool names_state = length >= sizeof done && strncmp(word, done, strlen(done)) == 0;
  return strncmp(word, event, length) == 0 &&
         (!event[length] || (event[length] == '.' && !names_state));
}

bool lists_event(const char *list, const char *event) {
  while (*(list += strspn(list, SPACES))) {
    size_t length = strcspn(list, SPACES);
    if (matches(list, length, event)) return true;
    list += length;
  }
  return false;
}

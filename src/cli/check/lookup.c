#include "lookup.h"

#include "review.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *event_name(const throng_chart *chart, throng_event id) {
  return throng_event_about(chart, id)->name;
}

/* OUTER.NAME, or NAME if `outer` is empty. The caller frees it. */
static char *join(const char *outer, const char *name, size_t length) {
  size_t size = strlen(outer) + length + sizeof ".";
  char *full = new_array(size, 1);
  (void)snprintf(full, size, "%s%s%.*s", outer, *outer ? "." : "", (int)length, name);
  return full;
}

static throng_event find_exactly(const throng_chart *chart, const char *outer, const char *name,
                                 size_t length) {
  char *full = join(outer, name, length);
  throng_event id = throng_find_event(chart, full);
  if (id && strcmp(event_name(chart, id), full) != 0) id = 0;
  free(full);
  return id;
}

throng_event prefix_of(const throng_chart *chart, throng_event id) {
  return throng_event_about(chart, id)->prefix;
}

static bool is_local(const throng_chart *chart, throng_event id) {
  for (; id; id = prefix_of(chart, id)) {
    const throng_event_desc *desc = throng_event_about(chart, id)->desc;
    if (desc && desc->local) return true;
  }
  return false;
}

throng_event event_called(const throng_chart *chart, throng_state subchart, const char *name) {
  for (; subchart; subchart = subchart_around(chart, parent_of(chart, subchart))) {
    throng_event id = find_exactly(chart, name_of(chart, subchart), name, strlen(name));
    if (is_local(chart, id)) return id;
  }
  return find_exactly(chart, "", name, strlen(name));
}

throng_state state_called(const throng_chart *chart, throng_state subchart, const char *name) {
  for (; subchart; subchart = subchart_around(chart, parent_of(chart, subchart))) {
    char *full = join(name_of(chart, subchart), name, strlen(name));
    throng_state id = throng_find_state(chart, full);
    free(full);
    if (id) return id;
  }
  return throng_find_state(chart, name);
}

throng_event done_event_of(const throng_chart *chart, throng_state id) {
  char *full = join(DONE_STATE, name_of(chart, id), strlen(name_of(chart, id)));
  throng_event event = throng_find_event(chart, full);
  free(full);
  return event;
}

#include "picture.h"

#include "originals.h"

/* What the arrows may add up to, in states passed. */
enum { LENGTH_FOR_ANY_CHART = 4000, LENGTH_PER_STATE = 2 };

/* Siblings go down the page in this order. */
typedef enum { HISTORIES, THE_INITIAL, THE_REST, FINALS, GROUPS } Group;

static Group group_of(const throng_chart *chart, throng_state id, throng_state initial) {
  if (is_history(kind_of(chart, id))) return HISTORIES;
  if (id == initial) return THE_INITIAL;
  return kind_of(chart, id) == THRONG_FINAL ? FINALS : THE_REST;
}

/* Returns its bottom. */
static uint32_t place_state(Picture *picture, throng_state id, uint32_t top) {
  const throng_chart *chart = picture->chart;
  throng_ids children = children_of(chart, id), starts = initial_of(chart, id);
  throng_state initial = starts.count ? branch_to(chart, id, starts.items[0]) : 0;
  uint32_t bottom = top;
  for (Group group = HISTORIES; group < GROUPS; group++)
    for (uint32_t i = 0; i < children.count; i++)
      if (group_of(chart, children.items[i], initial) == group)
        bottom = place_state(picture, children.items[i], bottom + 1);
  picture->top[id] = top;
  return picture->bottom[id] = bottom;
}

static uint32_t gap_between(const Picture *picture, throng_state a, throng_state b) {
  const uint32_t *top = picture->top, *bottom = picture->bottom;
  if (top[a] > top[b]) return gap_between(picture, b, a);
  return bottom[a] < top[b] ? top[b] - bottom[a] : top[b] - top[a];
}

static uint64_t length_of(const Picture *picture, const throng_transition_info *transition) {
  uint64_t length = 0;
  for (uint32_t i = 0; i < transition->targets.count; i++)
    length += gap_between(picture, transition->source, transition->targets.items[i]);
  return length;
}

throng_ids tg_defaults_shown(const throng_chart *chart, throng_state id) {
  throng_ids targets = initial_of(chart, id);
  return targets.count && tg_is_added_box(chart, targets.items[0]) ? (throng_ids){0} : targets;
}

bool tg_has_arrows(const Picture *picture, const throng_transition_info *transition) {
  return transition->targets.count && length_of(picture, transition) <= picture->longest_arrow;
}

static uint64_t total_length(const Picture *picture) {
  uint64_t total = 0;
  for (throng_transition id = throng_chart_about(picture->chart)->transitions; id; id--) {
    const throng_transition_info *transition = throng_transition_about(picture->chart, id);
    if (tg_has_arrows(picture, transition)) total += length_of(picture, transition);
  }
  return total;
}

static void list_arrows(Picture *picture) {
  const throng_chart *chart = picture->chart;
  for (throng_transition id = throng_chart_about(chart)->transitions; id; id--) {
    const throng_transition_info *transition = throng_transition_about(chart, id);
    if (!tg_has_arrows(picture, transition)) continue;
    throng_state home = home_of(chart, transition);
    picture->next[id] = picture->first[home];
    picture->first[home] = id;
    throng_state from = branch_to(chart, home, transition->source);
    throng_state to = branch_to(chart, home, transition->targets.items[0]);
    if (from && from != to)
      picture->arrows_above[picture->top[from] < picture->top[to] ? to : from]++;
  }
}

Picture tg_plan_picture(Text *text, const throng_chart *chart) {
  const throng_chart_info *about = throng_chart_about(chart);
  Picture picture = {text, chart, .memory.allocator = text->bytes->allocator};
  size_t states = about->states + 1;
  for (size_t i = 0; i < 4 * states + about->transitions + 1; i++) {
    throng_status status = throng_bytes_append(&picture.memory, &(uint32_t){0}, sizeof(uint32_t));
    if (!status) continue;
    tg_fail_text(text, status, THRONG_PROBLEM_MEMORY, "%s", throng_status_text(status));
    return picture;
  }
  picture.top = picture.memory.data;
  picture.bottom = picture.top + states;
  picture.arrows_above = picture.bottom + states;
  picture.first = picture.arrows_above + states;
  picture.next = picture.first + states;
  place_state(&picture, 0, 0);
  picture.longest_arrow = LENGTH_FOR_ANY_CHART;
  while ((picture.total_length = total_length(&picture)) >
         LENGTH_FOR_ANY_CHART + LENGTH_PER_STATE * states)
    picture.longest_arrow = picture.longest_arrow * 3 / 4;
  list_arrows(&picture);
  return picture;
}

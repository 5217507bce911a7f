#include "arrows.h"

/* One end of an edge. */
typedef struct {
  const char *prefix; /* with the number, the name of a node */
  uint32_t number;
  throng_state box; /* the state around that node, at whose border the edge stops; or 0 */
} End;

/* Of two states, the one that holds the other counts as the lower. */
static bool is_above(const Picture *picture, throng_state id, throng_state other) {
  return picture->bottom[id] < picture->top[other] || holds(picture->chart, other, id);
}

/* An edge must end at a node, so for a box it takes one near the top or the bottom. */
static End top_of(const throng_chart *chart, throng_state id) {
  return children_of(chart, id).count ? (End){"i", id, id} : (End){"s", id};
}

static End bottom_of(const Picture *picture, throng_state id) {
  throng_state inner = id;
  for (throng_ids children; (children = children_of(picture->chart, inner)).count;) {
    uint32_t last = children.count - 1;
    while (picture->bottom[children.items[last]] != picture->bottom[id]) last--;
    inner = children.items[last];
  }
  return (End){"s", inner, inner == id ? 0 : id};
}

/* Leaves the attributes open. All edges point down the page, so dot has no cycles to break. */
static void begin_edge(Text *text, End upper, End lower) {
  tg_write_format(text, "  %s%u -> %s%u [", upper.prefix, upper.number, lower.prefix, lower.number);
  if (upper.box || lower.box) tg_write(text, "minlen=2, "); /* room for the border */
  if (upper.box) tg_write_format(text, "ltail=cluster_s%u, ", upper.box);
  if (lower.box) tg_write_format(text, "lhead=cluster_s%u, ", lower.box);
}

static void join(Text *text, End upper, End lower, const char *direction, throng_transition id) {
  begin_edge(text, upper, lower);
  tg_write_format(text, "dir=%s, class=\"t%u\"];\n", direction, id);
}

void tg_draw_transition(const Picture *picture, throng_transition id) {
  Text *text = picture->text;
  const throng_chart *chart = picture->chart;
  const throng_transition_info *about = throng_transition_about(chart, id);
  throng_state source = about->source;
  End caption = {"t", id};
  bool inside = home_of(chart, about) == source;
  bool climbs = !inside && is_above(picture, about->targets.items[0], source);
  if (inside)
    join(text, (End){"any", source}, caption, "none", id);
  else if (climbs)
    join(text, caption, top_of(chart, source), "none", id);
  else
    join(text, bottom_of(picture, source), caption, "none", id);

  for (uint32_t i = 0; i < about->targets.count; i++) {
    throng_state target = about->targets.items[i];
    bool nested = target == source || holds(chart, source, target) || holds(chart, target, source);
    if (!inside && (nested ? !climbs : is_above(picture, target, source)))
      join(text, bottom_of(picture, target), caption, "back", id);
    else
      join(text, caption, top_of(chart, target), "forward", id);
  }
}

static void tie(Text *text, End upper, End lower) {
  tg_write_format(text, "  %s%u -> %s%u [style=invis, weight=2];\n", upper.prefix, upper.number,
                  lower.prefix, lower.number);
}

void tg_arrange_children(const Picture *picture, throng_state id) {
  enum { MANY_STATES = 200, FEWEST_COLUMNS = 4 };
  const throng_chart *chart = picture->chart;
  throng_ids children = children_of(chart, id);
  uint32_t columns =
      throng_chart_about(chart)->states > MANY_STATES ? FEWEST_COLUMNS : children.count;
  while (columns * columns < children.count) columns++;
  bool has_dot = tg_defaults_shown(chart, id).count > 0;
  for (uint32_t i = 0; i < children.count; i++) {
    End top = top_of(chart, children.items[i]);
    if (i < columns && !has_dot) tie(picture->text, (End){"i", id}, top);
    if (i < columns || picture->arrows_above[children.items[i]]) continue;
    if (is_above(picture, children.items[i - columns], children.items[i]))
      tie(picture->text, bottom_of(picture, children.items[i - columns]), top);
  }
}

void tg_draw_defaults(const Picture *picture, throng_state id) {
  bool history = is_history(kind_of(picture->chart, id));
  throng_ids targets = tg_defaults_shown(picture->chart, id);
  for (uint32_t i = 0; i < targets.count; i++) {
    begin_edge(picture->text, (End){history ? "s" : "i", id},
               top_of(picture->chart, targets.items[i]));
    tg_write(picture->text, history ? "style=dashed];\n" : "weight=4];\n");
  }
}

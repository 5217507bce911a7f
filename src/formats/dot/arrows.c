#include "arrows.h"

#include "formats/chart_tree.h"

/* One end of an edge. */
typedef struct {
  const char *prefix; /* with the number, the name of a node */
  uint32_t number;
  throng_state box; /* the state around that node, at whose border the edge stops; or 0 */
} End;

/* Siblings go down the page in this order: histories, the initial state, the rest, final states. */
static uint64_t place_of(const throng_chart *chart, throng_state id) {
  throng_state parent = parent_of(chart, id);
  throng_ids initial = initial_of(chart, parent);
  uint64_t group = kind_of(chart, id) == THRONG_FINAL ? 3 : 2;
  if (initial.count && branch_to(chart, parent, initial.items[0]) == id) group = 1;
  if (is_history(kind_of(chart, id))) group = 0;
  return group << 32 | id;
}

/* Of two states, the one that holds the other counts as the lower. */
static bool is_above(const throng_chart *chart, throng_state id, throng_state other) {
  if (id == other || holds(chart, id, other)) return false;
  if (holds(chart, other, id)) return true;
  while (!holds(chart, parent_of(chart, id), other)) id = parent_of(chart, id);
  return place_of(chart, id) < place_of(chart, branch_to(chart, parent_of(chart, id), other));
}

/* An edge must end at a node, so for a box it takes one near the top or the bottom. */
static End top_of(const throng_chart *chart, throng_state id) {
  throng_state inner = id, box = children_of(chart, id).count ? id : 0;
  while (kind_of(chart, inner) == THRONG_PARALLEL && children_of(chart, inner).count)
    inner = children_of(chart, inner).items[children_of(chart, inner).count / 2];
  bool has_dot = kind_of(chart, inner) == THRONG_STATE && initial_of(chart, inner).count;
  if (children_of(chart, inner).count && !has_dot) inner = children_of(chart, inner).items[0];
  return (End){has_dot ? "i" : "s", inner, box};
}

static End bottom_of(const throng_chart *chart, throng_state id) {
  throng_state inner = id;
  for (throng_ids children; (children = children_of(chart, inner)).count;)
    inner = children.items[children.count - 1];
  return (End){"s", inner, inner == id ? 0 : id};
}

/* Leaves the attributes open. All edges point down the page, so dot has no cycles to break. */
static void begin_edge(Text *text, End upper, End lower) {
  tg_write_format(text, "  %s%u -> %s%u [", upper.prefix, upper.number, lower.prefix, lower.number);
  if (upper.box) tg_write_format(text, "ltail=cluster_s%u, ", upper.box);
  if (lower.box) tg_write_format(text, "lhead=cluster_s%u, ", lower.box);
}

static void join(Text *text, End upper, End lower, const char *direction, throng_transition id) {
  begin_edge(text, upper, lower);
  tg_write_format(text, "dir=%s, class=\"t%u\"];\n", direction, id);
}

void tg_draw_transition(Text *text, const throng_chart *chart, throng_transition id) {
  const throng_transition_info *about = throng_transition_about(chart, id);
  throng_state source = about->source;
  End caption = {"t", id};
  bool inside = home_of(chart, about) == source;
  bool climbs = !inside && is_above(chart, about->targets.items[0], source);
  if (inside)
    join(text, (End){"any", source}, caption, "none", id);
  else if (climbs)
    join(text, caption, top_of(chart, source), "none", id);
  else
    join(text, bottom_of(chart, source), caption, "none", id);

  for (uint32_t i = 0; i < about->targets.count; i++) {
    throng_state target = about->targets.items[i];
    bool nested = target == source || holds(chart, source, target) || holds(chart, target, source);
    if (!inside && (nested ? !climbs : is_above(chart, target, source)))
      join(text, bottom_of(chart, target), caption, "back", id);
    else
      join(text, caption, top_of(chart, target), "forward", id);
  }
}

void tg_draw_defaults(Text *text, const throng_chart *chart, throng_state id) {
  bool history = is_history(kind_of(chart, id));
  throng_ids targets = initial_of(chart, id);
  for (uint32_t i = 0; i < targets.count; i++) {
    begin_edge(text, (End){history ? "s" : "i", id}, top_of(chart, targets.items[i]));
    tg_write(text, history ? "style=dashed];\n" : "weight=4];\n");
  }
}

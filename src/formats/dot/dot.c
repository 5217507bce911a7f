/* A chart as a graph for dot: a state with children is a cluster, and any other is a node. */
#include "arrows.h"
#include "captions.h"
#include "originals.h"

#include <throng/formats.h>

/* With `newrank`, dot ranks all nodes at once, and so no edge lies within a rank. */
static const char preamble[] =
    "digraph chart {\n"
    "  graph [compound=true, newrank=true, ranksep=0.28, nodesep=0.22, pad=0.15, labelloc=t,\n"
    "         fontname=Helvetica, fontsize=12, fontcolor=\"#1a202c\"];\n"
    "  node [shape=box, style=\"rounded,filled\", color=\"#4a5568\", fillcolor=\"#fffbea\",\n"
    "        fontname=Helvetica, fontsize=12, fontcolor=\"#1a202c\", margin=\"0.12,0.06\",\n"
    "        width=0, height=0];\n"
    "  edge [color=\"#5a6b85\", arrowsize=0.7];\n";

/* dot straightens a graph in rounds, up to `nslimit` for each node. They take longer in a larger
   graph, so that gets fewer. */
static void limit_effort(const Picture *picture) {
  enum { LARGE = 1000, VERY_LARGE = 6000 };
  const throng_chart_info *about = throng_chart_about(picture->chart);
  uint64_t size = about->states + about->transitions + picture->total_length;
  if (size > LARGE)
    tg_write_format(picture->text, "  graph [nslimit=\"%ue-4\", nslimit1=1, mclimit=0.1];\n",
                    (unsigned)(UINT64_C(100000000000) / size / size));
  if (size > VERY_LARGE) tg_write(picture->text, "  graph [splines=line, remincross=false];\n");
}

static void indent(Text *text, int depth) { tg_write_format(text, "%*s", 2 * depth + 2, ""); }

static const char *style_of(const throng_chart *chart, throng_state id) {
  bool region = kind_of(chart, parent_of(chart, id)) == THRONG_PARALLEL;
  return region ? "style=\"rounded,filled,dashed\"" : "style=\"rounded,filled\"";
}

static void draw_node(const Picture *picture, throng_state id) {
  Text *text = picture->text;
  throng_state_kind kind = kind_of(picture->chart, id);
  tg_write_format(text, "s%u [id=s%u, %s, ", id, id,
                  is_history(kind) ? "shape=ellipse, style=filled, fillcolor=\"#ffffff\", margin=0"
                                   : style_of(picture->chart, id));
  if (kind == THRONG_FINAL) tg_write(text, "peripheries=2, ");
  tg_caption_state(picture, id);
  tg_write(text, "];\n");
}

static void draw_captions(const Picture *picture, throng_state home, int depth) {
  Text *text = picture->text;
  bool starts_here = false;
  for (throng_transition id = picture->first[home]; id; id = picture->next[id]) {
    const throng_transition_info *about = throng_transition_about(picture->chart, id);
    starts_here |= about->source == home;
    indent(text, depth);
    tg_write_format(text,
                    "t%u [class=\"t%u\", style=solid, color=none, fontsize=10, "
                    "fontcolor=\"#1e429f\", margin=\"0.03,0.02\", ",
                    id, id);
    tg_caption_transition(picture, about);
    tg_write(text, "];\n");
  }
  if (!starts_here) return;
  indent(text, depth);
  tg_write_format(text, "any%u [style=\"rounded,dotted\", fontsize=10, label=\"any state\"];\n",
                  home);
}

static void draw_cluster(const Picture *picture, throng_state id, int depth);

static void draw_contents(const Picture *picture, throng_state id, int depth) {
  Text *text = picture->text;
  throng_ids children = children_of(picture->chart, id);
  indent(text, depth);
  tg_write_format(text, "i%u [shape=point, %s];\n", id,
                  tg_defaults_shown(picture->chart, id).count
                      ? "width=0.13, height=0.13, style=filled, fillcolor=\"#1a202c\""
                      : "width=0.01, style=invis");
  for (uint32_t i = 0; i < children.count; i++) {
    indent(text, depth);
    if (children_of(picture->chart, children.items[i]).count)
      draw_cluster(picture, children.items[i], depth);
    else
      draw_node(picture, children.items[i]);
  }
  draw_captions(picture, id, depth);
}

static void describe_box(const Picture *picture, throng_state id, int depth) {
  tg_write_format(picture->text, "id=s%u, %s, color=\"#4a5568\", fillcolor=\"%s\", margin=10, ", id,
                  style_of(picture->chart, id), depth % 2 ? "#ffffff" : "#f1f5fa");
  tg_caption_state(picture, id);
}

static void draw_cluster(const Picture *picture, throng_state id, int depth) {
  bool is_unseen = tg_is_added_box(picture->chart, id);
  Text *text = picture->text;
  tg_write_format(text, "subgraph cluster_s%u {\n", id);
  indent(text, depth + 1);
  tg_write(text, "graph [");
  if (is_unseen)
    tg_write(text, "id=\"\", style=invis, margin=6, label=\"\"");
  else
    describe_box(picture, id, depth);
  tg_write(text, "];\n");
  draw_contents(picture, id, depth + !is_unseen);
  indent(text, depth);
  tg_write(text, "}\n");
}

static void draw_chart(const Picture *picture) {
  Text *text = picture->text;
  const throng_chart *chart = picture->chart;
  const throng_chart_info *about = throng_chart_about(chart);
  tg_write(text, preamble);
  limit_effort(picture);
  draw_contents(picture, 0, 0);
  for (throng_state id = 0; id <= about->states; id++) {
    tg_draw_defaults(picture, id);
    tg_arrange_children(picture, id);
  }
  for (throng_transition id = 1; id <= about->transitions; id++)
    if (tg_has_arrows(picture, throng_transition_about(chart, id))) tg_draw_transition(picture, id);
  tg_write(text, "  graph [");
  tg_caption_state(picture, 0);
  tg_write(text, "];\n}\n");
}

throng_status throng_write_dot(const throng_chart *chart, throng_bytes *bytes,
                               throng_error *error) {
  Text text = tg_begin_text(chart, bytes, error);
  if (text.status) return tg_end_text(&text);
  Picture picture = tg_plan_picture(&text, chart);
  if (!text.status) draw_chart(&picture);
  throng_bytes_release(&picture.memory);
  return tg_end_text(&text);
}

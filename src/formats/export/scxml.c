/* throng_write_scxml: a chart's descriptors, as the document that gives them back. */
#include "formats/xml.h"
#include "outline.h"
#include "scxml_content.h"

#include <string.h>
#include <throng/formats.h>

typedef struct {
  const throng_chart *chart;
  Markup *markup;
  throng_state scope; /* the subchart that a part here belongs to, unless it says otherwise */
} Writer;

static const char *scope_name(Writer w, throng_state subchart) {
  return subchart ? throng_state_about(w.chart, subchart)->name : "";
}

/* Takes the SUBCHART off SUBCHART.NAME. */
static const char *inner_name(Writer w, const OutlineNode *node, const char *name) {
  if (!node->part.subchart || tg_is_absent(name)) return name;
  return name + strlen(scope_name(w, node->part.subchart)) + 1;
}

static void write_placement(Writer w, const OutlineNode *node) {
  if (node->part.subchart != w.scope)
    tg_exact_attribute(w.markup, "t:scope", scope_name(w, node->part.subchart));
  if (node->order) tg_write_format(w.markup->text, " t:order=\"%u\"", (unsigned)node->order);
}

static void write_type(Markup *markup, const char *attribute, throng_type type) {
  if (type != THRONG_INFERRED) tg_attribute(markup, attribute, throng_type_name(type));
}

static void write_event(Writer w, const OutlineNode *node) {
  const throng_event_desc *desc = throng_event_about(w.chart, node->part.id)->desc;
  tg_open_element(w.markup, "t:event");
  tg_attribute(w.markup, "name", desc->local ? inner_name(w, node, desc->name) : desc->name);
  tg_flag_attribute(w.markup, "local", desc->local);
  write_placement(w, node);
  for (size_t i = 0; i < desc->fields.count; i++) {
    tg_open_element(w.markup, "t:field");
    tg_attribute(w.markup, "name", desc->fields.items[i].name);
    write_type(w.markup, "type", desc->fields.items[i].type);
    tg_close_element(w.markup, "t:field");
  }
  tg_close_element(w.markup, "t:event");
}

static void write_column(Writer w, const OutlineNode *node) {
  const throng_column_info *about = throng_column_about(w.chart, node->part.id);
  tg_open_element(w.markup, "data");
  tg_attribute(w.markup, "id", about->desc->name);
  write_type(w.markup, "t:type", about->desc->type);
  if (!about->from_param) tg_attribute(w.markup, "expr", about->desc->initial);
  tg_flag_attribute(w.markup, "t:local", about->local_to);
  tg_flag_attribute(w.markup, "t:shared", about->shared);
  write_placement(w, node);
  tg_close_element(w.markup, "data");
}

static void write_transition(Writer w, const OutlineNode *node) {
  static const char *const resets[] = {[THRONG_RESET_SOURCE] = "source",
                                       [THRONG_RESET_TARGET] = "target",
                                       [THRONG_RESET_BOTH] = "both"};
  const throng_transition_desc *desc = throng_transition_about(w.chart, node->part.id)->desc;
  tg_open_element(w.markup, "transition");
  tg_attribute(w.markup, "event", desc->event);
  tg_attribute(w.markup, "t:after", desc->after);
  tg_attribute(w.markup, "t:afterexpr", desc->after_expr);
  tg_attribute(w.markup, "cond", desc->cond);
  tg_attribute(w.markup, "t:weight", desc->weight);
  tg_attribute(w.markup, "target", desc->target);
  if (desc->internal) tg_attribute(w.markup, "type", "internal");
  tg_attribute(w.markup, "t:reset", resets[desc->reset]);
  write_placement(w, node);
  tg_write_actions(w.markup, desc->actions);
  tg_close_element(w.markup, "transition");
}

static void write_default_transition(Markup *markup, const char *target, throng_actions actions) {
  if (tg_is_absent(target)) return;
  tg_open_element(markup, "transition");
  tg_attribute(markup, "target", target);
  tg_write_actions(markup, actions);
  tg_close_element(markup, "transition");
}

static void write_initial_element(Markup *markup, const char *target, throng_actions actions) {
  if (!actions.count) return;
  tg_open_element(markup, "initial");
  write_default_transition(markup, target, actions);
  tg_close_element(markup, "initial");
}

static void write_handler(Markup *markup, const char *element, throng_actions actions) {
  if (!actions.count) return;
  tg_open_element(markup, element);
  tg_write_actions(markup, actions);
  tg_close_element(markup, element);
}

static void write_behaviour(Markup *markup, const throng_state_desc *desc) {
  for (size_t i = 0; i < desc->components.count; i++) {
    const throng_component *component = &desc->components.items[i];
    tg_open_element(markup, "t:component");
    tg_attribute(markup, "column", component->column);
    tg_attribute(markup, "expr", component->expr);
    if (component->while_inactive) tg_attribute(markup, "while", "inactive");
    tg_close_element(markup, "t:component");
  }
  write_handler(markup, "onentry", desc->on_entry);
  write_handler(markup, "t:onupdate", desc->on_update);
  write_handler(markup, "onexit", desc->on_exit);
  if (!desc->done_data.count) return;
  tg_open_element(markup, "donedata");
  tg_write_params(markup, desc->done_data);
  tg_close_element(markup, "donedata");
}

static const OutlineNode *write_datamodel(Writer w, const OutlineNode *node) {
  if (!node || node->part.kind != THRONG_PART_COLUMN) return node;
  tg_open_element(w.markup, "datamodel");
  for (; node && node->part.kind == THRONG_PART_COLUMN; node = node->next) write_column(w, node);
  tg_close_element(w.markup, "datamodel");
  return node;
}

static void write_parts(Writer w, const OutlineNode *node);

static void write_state(Writer w, const OutlineNode *node) {
  static const char *const elements[] = {[THRONG_STATE] = "state",
                                         [THRONG_PARALLEL] = "parallel",
                                         [THRONG_FINAL] = "final",
                                         [THRONG_SHALLOW_HISTORY] = "history",
                                         [THRONG_DEEP_HISTORY] = "history"};
  const throng_state_info *about = throng_state_about(w.chart, node->part.id);
  const throng_state_desc *desc = about->desc;
  const char *element = about->is_subchart ? "t:subchart" : elements[desc->kind];
  bool is_history = desc->kind == THRONG_SHALLOW_HISTORY || desc->kind == THRONG_DEEP_HISTORY;
  tg_open_element(w.markup, element);
  tg_attribute(w.markup, "id", desc->global_name ? desc->name : inner_name(w, node, desc->name));
  if (desc->kind == THRONG_DEEP_HISTORY) tg_attribute(w.markup, "type", "deep");
  if (!is_history && !desc->initial_actions.count) tg_attribute(w.markup, "initial", desc->initial);
  tg_attribute(w.markup, "t:defer", desc->defer);
  tg_flag_attribute(w.markup, "t:global", desc->global_name);
  write_placement(w, node);

  w.scope = about->is_subchart ? node->part.id : node->part.subchart;
  tg_write_params(w.markup, about->params);
  const OutlineNode *rest = write_datamodel(w, node->first_child);
  (is_history ? write_default_transition : write_initial_element)(w.markup, desc->initial,
                                                                  desc->initial_actions);
  write_behaviour(w.markup, desc);
  write_parts(w, rest);
  tg_close_element(w.markup, element);
}

static void write_parts(Writer w, const OutlineNode *node) {
  for (; (node = write_datamodel(w, node)); node = node->next) {
    if (node->part.kind == THRONG_PART_EVENT) write_event(w, node);
    if (node->part.kind == THRONG_PART_TRANSITION) write_transition(w, node);
    if (node->part.kind == THRONG_PART_STATE) write_state(w, node);
  }
}

static void write_document(Writer w, const OutlineNode *top) {
  const throng_chart_desc *desc = throng_chart_about(w.chart)->desc;
  tg_write(w.markup->text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  tg_open_element(w.markup, "scxml");
  tg_attribute(w.markup, "xmlns", SCXML_NAMESPACE);
  tg_attribute(w.markup, "xmlns:t", THRONG_NAMESPACE);
  tg_attribute(w.markup, "version", "1.0");
  tg_attribute(w.markup, "datamodel", "ecmascript");
  if (throng_symbol_of(desc->name)) tg_exact_attribute(w.markup, "name", desc->name);
  if (!desc->initial_actions.count) tg_attribute(w.markup, "initial", desc->initial);
  write_initial_element(w.markup, desc->initial, desc->initial_actions);
  write_parts(w, top->first_child);
  tg_close_element(w.markup, "scxml");
}

throng_status throng_write_scxml(const throng_chart *chart, throng_bytes *bytes,
                                 throng_error *error) {
  Text text = tg_begin_text(chart, bytes, error);
  Scratch scratch = {&text};
  const OutlineNode *top = tg_outline(chart, &scratch);
  if (top) write_document((Writer){chart, &(Markup){&text}}, top);
  tg_release_scratch(&scratch);
  return tg_end_text(&text);
}

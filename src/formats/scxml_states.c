#include "scxml_states.h"

#include "includes.h"
#include "json.h"
#include "report.h"
#include "scxml_actions.h"
#include "scxml_data.h"
#include "scxml_parts.h"

#include <string.h>

static bool is_internal(throng_builder *builder, const XmlElement *transition) {
  static const char *const types[] = {"internal", "external", NULL};
  return tg_scxml_choice(builder, transition, "type", types) == 0;
}

static throng_reset read_reset(throng_builder *builder, const XmlElement *transition) {
  static const char *const names[] = {"source", "target", "both", NULL};
  static const throng_reset resets[] = {THRONG_RESET_SOURCE, THRONG_RESET_TARGET,
                                        THRONG_RESET_BOTH};
  int index = tg_scxml_choice(builder, transition, "t:reset", names);
  return index < 0 ? THRONG_RESET_NONE : resets[index];
}

static void add_transition(throng_builder *builder, const XmlElement *element,
                           throng_state source) {
  throng_transition_desc desc = {.source = source,
                                 .event = tg_xml_value(element, "event"),
                                 .cond = tg_xml_value(element, "cond"),
                                 .target = tg_xml_value(element, "target"),
                                 .after = tg_xml_value(element, "t:after"),
                                 .after_expr = tg_xml_value(element, "t:afterexpr"),
                                 .weight = tg_xml_value(element, "t:weight"),
                                 .where = element->where};
  desc.internal = is_internal(builder, element);
  desc.reset = read_reset(builder, element);
  desc.actions = tg_scxml_actions(builder, element);
  throng_add_transition(builder, &desc);
}

static const char *value_of_either(const XmlElement *element, const char *first,
                                   const char *second) {
  const char *value = tg_xml_value(element, first);
  return value ? value : tg_xml_value(element, second);
}

static bool has_region(const XmlElement *parallel, const char *name) {
  for (const XmlElement *child = parallel->first_child; child; child = child->next) {
    const char *id = tg_xml_value(child, "id");
    if (id && TAG_BIT(child->tag) & STATE_TAGS && strcmp(id, name) == 0)
      return child->tag != TAG_HISTORY;
  }
  return false;
}

/* A parallel state enters every region anyway, so to name one says nothing. */
static const char *initial_attribute(const XmlElement *state) {
  const char *name = value_of_either(state, "initial", "initialstate");
  return name && state->tag == TAG_PARALLEL && has_region(state, name) ? NULL : name;
}

/* Where a chart or state starts, or where a history leads while it has no record. */
static const char *read_initial(throng_builder *builder, const XmlElement *state,
                                throng_actions *actions) {
  const XmlElement *holder = state->tag == TAG_HISTORY ? state : tg_xml_child(state, TAG_INITIAL);
  const XmlElement *transition = tg_xml_child(holder, TAG_DEFAULT_TRANSITION);
  if (!transition) return initial_attribute(state);
  (void)is_internal(builder, transition); /* editors write a type, though nothing exits */
  *actions = tg_scxml_actions(builder, transition);
  return tg_xml_value(transition, "target");
}

static throng_state_kind read_kind(throng_builder *builder, const XmlElement *state) {
  static const char *const depths[] = {"deep", "shallow", NULL};
  switch (state->tag) {
  case TAG_PARALLEL: return THRONG_PARALLEL;
  case TAG_FINAL: return THRONG_FINAL;
  case TAG_HISTORY:
    return tg_scxml_choice(builder, state, "type", depths) == 0 ? THRONG_DEEP_HISTORY
                                                                : THRONG_SHALLOW_HISTORY;
  default: return tg_scxml_flag(builder, state, "final") ? THRONG_FINAL : THRONG_STATE;
  }
}

static throng_component read_component(throng_builder *builder, const XmlElement *element) {
  static const char *const conditions[] = {"active", "inactive", NULL};
  return (throng_component){.column = tg_xml_value(element, "column"),
                            .expr = tg_xml_value(element, "expr"),
                            .while_inactive =
                                tg_scxml_choice(builder, element, "while", conditions) == 1,
                            .where = element->where};
}

static throng_components read_components(throng_builder *builder, const XmlElement *state) {
  if (!tg_xml_child(state, TAG_COMPONENT)) return (throng_components){0};
  throng_component *items = throng_builder_allocate(builder, state->child_count * sizeof *items);
  size_t count = 0;
  for (const XmlElement *child = state->first_child; items && child; child = child->next)
    if (child->tag == TAG_COMPONENT) items[count++] = read_component(builder, child);
  return (throng_components){items, count};
}

static throng_state add_state(throng_builder *builder, const XmlElement *element,
                              throng_state parent) {
  throng_state_desc desc = {.name = tg_xml_value(element, "id"),
                            .parent = parent,
                            .kind = read_kind(builder, element),
                            .defer = tg_xml_value(element, "t:defer"),
                            .where = element->where};
  desc.global_name = tg_scxml_flag(builder, element, "t:global");
  desc.initial = read_initial(builder, element, &desc.initial_actions);
  desc.on_entry = tg_scxml_handlers(builder, element, TAG_ONENTRY);
  desc.on_exit = tg_scxml_handlers(builder, element, TAG_ONEXIT);
  desc.on_update = tg_scxml_handlers(builder, element, TAG_ONUPDATE);
  desc.components = read_components(builder, element);
  desc.done_data = tg_scxml_params(builder, tg_xml_child(element, TAG_DONEDATA));
  return throng_add_state(builder, &desc);
}

/* `top` is an <scxml> or a <t:subchart>. */
static void describe_chart(throng_builder *builder, const XmlElement *top) {
  throng_chart_desc desc = {.name = value_of_either(top, "name", "id"), .where = top->where};
  desc.initial = read_initial(builder, top, &desc.initial_actions);
  throng_describe_chart(builder, &desc);
}

static throng_state begin_subchart(throng_builder *builder, const XmlElement *element,
                                   throng_state parent) {
  return throng_begin_subchart(builder,
                               &(throng_subchart_desc){.name = tg_xml_value(element, "id"),
                                                       .parent = parent,
                                                       .params = tg_scxml_params(builder, element),
                                                       .where = element->where});
}

static void add_document(throng_builder *builder, const Copy *copy, throng_state top);

/* Returns the subchart's state. If the file is refused, a plain state stands in for it, so that
   what names it is no further error. */
static throng_state add_include(throng_builder *builder, const Copy *outer,
                                const XmlElement *include, throng_state parent) {
  Copy copy = tg_include(builder, outer, include);
  if (!copy.root && !copy.json.bytes) return add_state(builder, include, parent);
  throng_state state = begin_subchart(builder, include, parent);
  if (copy.root)
    add_document(builder, &copy, state);
  else
    tg_add_json_chart(builder, copy.json);
  throng_end_subchart(builder);
  return state;
}

/* Returns its id if it is a state. A <t:subchart> is left open. */
static throng_state add_part(throng_builder *builder, const Copy *copy, const XmlElement *element,
                             throng_state holder) {
  switch (element->tag) {
  case TAG_TRANSITION: add_transition(builder, element, holder); return 0;
  case TAG_DATA: tg_scxml_add_column(builder, element, holder); return 0;
  case TAG_EVENT: tg_scxml_add_event(builder, element); return 0;
  case TAG_INCLUDE: return add_include(builder, copy, element, holder);
  case TAG_SUBCHART: {
    throng_state state = begin_subchart(builder, element, holder);
    describe_chart(builder, element);
    return state;
  }
  default: return add_state(builder, element, holder);
  }
}

static bool binds_late(throng_builder *builder, const XmlElement *root) {
  static const char *const bindings[] = {"late", "early", NULL};
  return tg_scxml_choice(builder, root, "binding", bindings) == 0;
}

/* Late binding changes nothing for the other data. */
static void check_late_binding(throng_builder *builder, const ScxmlPart *part) {
  const XmlElement *data = part->element;
  if (data->tag != TAG_DATA || !part->holder || !tg_scxml_expression(data)) return;
  const char *local = tg_xml_value(data, "t:local");
  if (local && strcmp(local, "true") == 0) return;
  tg_report_error(
      builder, THRONG_PROBLEM_UNSUPPORTED, data->where,
      "binding=\"late\" is not supported for a state's data; remove it, and mark the <data> "
      "t:local=\"true\" or <assign> it in <onentry>");
}

/* `top` is the subchart's state, or 0. */
static void add_document(throng_builder *builder, const Copy *copy, throng_state top) {
  bool late = binds_late(builder, copy->root);
  describe_chart(builder, copy->root);
  for (ScxmlPart *part = tg_scxml_parts(builder, copy->root); part; part = part->next) {
    if (late) check_late_binding(builder, part);
    part->state = add_part(builder, copy, part->element, part->holder ? part->holder->state : top);
    for (uint32_t i = 0; i < part->subcharts_ended; i++) throng_end_subchart(builder);
  }
}

void tg_scxml_add_chart(throng_builder *builder, const XmlElement *root) {
  Includes includes = {.top = root->where.file};
  add_document(builder, &(Copy){&includes, root}, 0);
}

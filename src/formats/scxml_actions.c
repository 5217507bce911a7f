#include "scxml_actions.h"

#include "report.h"

#include <string.h>

#define SCXML_PROCESSOR "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"

/* Hands out one allocation, in order, to the lists that share it. */
typedef struct {
  throng_builder *builder;
  throng_action *next;
} ActionWriter;

static ActionWriter reserve(throng_builder *builder, size_t count) {
  return (ActionWriter){
      builder, count ? throng_builder_allocate(builder, count * sizeof(throng_action)) : NULL};
}

const char *tg_scxml_expression(const XmlElement *element) {
  return element->text ? element->text : tg_xml_value(element, "expr");
}

/* Cuts a copy of the namelist into one param for each name. Returns how many. */
static size_t split_namelist(char *names, throng_location where, throng_param *params) {
  size_t count = 0;
  for (names += strspn(names, XML_SPACES); *names;) {
    params[count++] = (throng_param){names, names, where};
    char *end = names + strcspn(names, XML_SPACES);
    names = end + strspn(end, XML_SPACES);
    *end = '\0';
  }
  return count;
}

static throng_param read_param(const XmlElement *param) {
  const char *expr = tg_xml_value(param, "expr");
  return (throng_param){tg_xml_value(param, "name"), expr ? expr : tg_xml_value(param, "location"),
                        param->where};
}

throng_params tg_scxml_params(throng_builder *builder, const XmlElement *parent) {
  if (!parent) return (throng_params){0};
  const char *namelist = tg_xml_value(parent, "namelist");
  size_t size = namelist ? strlen(namelist) + 1 : 0;
  size_t most = size / 2 + parent->child_count; /* a name and its separator take two bytes */
  throng_param *params = most ? throng_builder_allocate(builder, most * sizeof *params) : NULL;
  if (!params) return (throng_params){0};

  char *names = namelist ? throng_builder_allocate(builder, size) : NULL;
  size_t count = names ? split_namelist(memcpy(names, namelist, size), parent->where, params) : 0;
  for (const XmlElement *child = parent->first_child; child; child = child->next)
    if (child->tag == TAG_PARAM) params[count++] = read_param(child);
  return (throng_params){params, count};
}

static void read_send_type(throng_builder *builder, const XmlElement *send, throng_action *action) {
  const char *type = tg_xml_value(send, "type");
  if (!type || strcmp(type, SCXML_PROCESSOR) == 0 || strcmp(type, "scxml") == 0) return;
  action->to_host = strcmp(type, "qt:signal") == 0;
  if (action->to_host) return;
  tg_report_error(builder, THRONG_PROBLEM_UNSUPPORTED, send->where,
                  "<send> of type '%s' is not supported; remove the type, and reach the host with "
                  "target=\"#_parent\"",
                  type);
}

static void read_send_target(throng_builder *builder, const char *target, throng_action *send) {
  if (strcmp(target, "#_parent") == 0)
    send->to_host = true;
  else if (strcmp(target, "#_internal") == 0)
    send->kind = THRONG_RAISE;
  else
    tg_report_error(builder, THRONG_PROBLEM_UNSUPPORTED, send->where,
                    "<send> to '%s' is not supported; use #_internal, #_parent for the host, "
                    "targetexpr for another agent, or no target for this one",
                    target);
}

static void read_send(throng_builder *builder, const XmlElement *send, throng_action *action) {
  action->kind = THRONG_SEND;
  action->event = tg_xml_value(send, "event");
  action->event_expr = tg_xml_value(send, "eventexpr");
  action->delay = tg_xml_value(send, "delay");
  action->delay_expr = tg_xml_value(send, "delayexpr");
  action->id = tg_xml_value(send, "id");
  action->to_expr = tg_xml_value(send, "targetexpr");
  action->params = tg_scxml_params(builder, send);
  read_send_type(builder, send, action);
  const char *target = tg_xml_value(send, "target");
  if (target) read_send_target(builder, target, action);
}

static throng_actions read_branch(ActionWriter *writer, const XmlElement **cursor);

/* An <elseif> becomes an `if` that is the whole `otherwise` of the one before it. */
static void read_if(throng_builder *builder, const XmlElement *element, throng_action *action) {
  ActionWriter writer = reserve(builder, element->child_count);
  const XmlElement *cursor = writer.next ? element->first_child : NULL;
  for (;;) {
    *action = (throng_action){THRONG_IF, .expr = tg_xml_value(element, "cond"),
                              .then = read_branch(&writer, &cursor), .where = element->where};
    if (!cursor) return;
    element = cursor;
    cursor = cursor->next;
    if (element->tag == TAG_ELSE) break;
    action->otherwise = (throng_actions){writer.next, 1};
    action = writer.next++;
  }
  action->otherwise = read_branch(&writer, &cursor);
}

static throng_action read_action(throng_builder *builder, const XmlElement *element) {
  throng_action action = {.where = element->where};
  switch (element->tag) {
  case TAG_ASSIGN:
    action.kind = THRONG_ASSIGN;
    action.column = tg_xml_value(element, "location");
    action.expr = tg_scxml_expression(element);
    break;
  case TAG_RAISE:
    action.kind = THRONG_RAISE;
    action.event = tg_xml_value(element, "event");
    break;
  case TAG_CANCEL:
    action.kind = THRONG_CANCEL;
    action.id = tg_xml_value(element, "sendid");
    action.id_expr = tg_xml_value(element, "sendidexpr");
    break;
  case TAG_LOG:
    action.kind = THRONG_LOG;
    action.label = tg_xml_value(element, "label");
    action.expr = tg_xml_value(element, "expr");
    break;
  case TAG_CALL:
    action.kind = THRONG_CALL;
    action.name = tg_xml_value(element, "name");
    break;
  case TAG_DESPAWN:
    action.kind = THRONG_DESPAWN;
    action.expr = tg_xml_value(element, "expr");
    break;
  case TAG_SEND: read_send(builder, element, &action); break;
  default: read_if(builder, element, &action);
  }
  return action;
}

/* Reads siblings up to the next <elseif> or <else>, and leaves the cursor there. */
static throng_actions read_branch(ActionWriter *writer, const XmlElement **cursor) {
  throng_actions actions = {writer->next, 0};
  const XmlElement *at = *cursor;
  for (; at && at->tag != TAG_ELSEIF && at->tag != TAG_ELSE; at = at->next) {
    if (at->tag == TAG_SKIPPED) continue;
    *writer->next++ = read_action(writer->builder, at);
    actions.count++;
  }
  *cursor = at;
  return actions;
}

static throng_actions read_block(ActionWriter *writer, const XmlElement *block) {
  const XmlElement *cursor = writer->next ? block->first_child : NULL;
  return read_branch(writer, &cursor);
}

throng_actions tg_scxml_actions(throng_builder *builder, const XmlElement *block) {
  if (!block) return (throng_actions){0};
  ActionWriter writer = reserve(builder, block->child_count);
  return read_block(&writer, block);
}

throng_actions tg_scxml_handlers(throng_builder *builder, const XmlElement *state, int tag) {
  size_t most = 0;
  for (const XmlElement *block = state->first_child; block; block = block->next)
    if (block->tag == tag) most += block->child_count;

  ActionWriter writer = reserve(builder, most);
  throng_actions actions = {writer.next, 0};
  for (const XmlElement *block = state->first_child; block; block = block->next)
    if (block->tag == tag) actions.count += read_block(&writer, block).count;
  return actions;
}

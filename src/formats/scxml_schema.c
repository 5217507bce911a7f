#include "scxml_schema.h"

#include <string.h>

#define TAG(tag) TAG_BIT(TAG_##tag)
#define ACTIONS \
  (TAG(ASSIGN) | TAG(RAISE) | TAG(SEND) | TAG(CANCEL) | TAG(LOG) | TAG(IF) | TAG(CALL) | \
   TAG(DESPAWN))
#define HANDLERS (TAG(ONENTRY) | TAG(ONEXIT) | TAG(ONUPDATE) | TAG(COMPONENT))
#define STATE_PARTS (STATE_TAGS | TAG(TRANSITION) | TAG(DATAMODEL))
#define COUNT(array) (sizeof(array) / sizeof *(array))

static const TagRule rules[TAG_COUNT] = {
    [TAG_SCXML] = {"scxml",
                   {"name", "initial", "version", "datamodel", "binding"},
                   {{"initial", "initialstate", false}},
                   .children = STATE_PARTS | TAG(INITIAL) | TAG(EVENT)},
    [TAG_STATE] = {"state",
                   {"id", "initial", "t:defer", "t:global"},
                   .children = STATE_PARTS | HANDLERS | TAG(INITIAL)},
    [TAG_PARALLEL] = {"parallel",
                      {"id", "t:defer", "t:global"},
                      .children = STATE_PARTS | HANDLERS},
    [TAG_FINAL] = {"final",
                   {"id", "t:global"},
                   .children = HANDLERS | TAG(DONEDATA) | TAG(DATAMODEL)},
    [TAG_HISTORY] = {"history", {"id", "type", "t:global"}, .children = TAG(DEFAULT_TRANSITION)},
    [TAG_INITIAL] = {"initial", .children = TAG(DEFAULT_TRANSITION), .single = true},
    [TAG_TRANSITION] = {"transition",
                        {"event", "cond", "target", "type", "t:after", "t:afterexpr", "t:reset",
                         "t:weight"},
                        .children = ACTIONS},
    [TAG_DEFAULT_TRANSITION] = {"transition",
                                {"target", "type"},
                                {{"target", .required = true}},
                                .children = ACTIONS,
                                .single = true},
    [TAG_ONENTRY] = {"onentry", .children = ACTIONS},
    [TAG_ONEXIT] = {"onexit", .children = ACTIONS},
    [TAG_ONUPDATE] = {"t:onupdate", .children = ACTIONS},
    [TAG_COMPONENT] = {"t:component",
                       {"column", "expr", "while"},
                       .alternatives = {{"column", .required = true}, {"expr", .required = true}}},
    [TAG_INCLUDE] = {"t:include",
                     {"id", "src"},
                     {{"id", .required = true}, {"src", .required = true}},
                     .children = TAG(PARAM) | TAG(TRANSITION)},
    [TAG_SUBCHART] = {"t:subchart",
                      {"id", "initial"},
                      {{"id", .required = true}},
                      .children = STATE_PARTS | TAG(INITIAL) | TAG(EVENT) | TAG(PARAM)},
    [TAG_DATAMODEL] = {"datamodel", .children = TAG(DATA)},
    [TAG_DATA] = {"data",
                  {"id", "expr", "t:type", "t:local", "t:shared"},
                  {{"id", .required = true}, {"expr", TEXT_BODY, false}},
                  .takes_text = true},
    [TAG_DONEDATA] = {"donedata", .children = TAG(PARAM), .single = true},
    [TAG_PARAM] = {"param",
                   {"name", "expr", "location"},
                   .alternatives = {{"name", .required = true}, {"expr", "location", true}}},
    [TAG_EVENT] = {"t:event",
                   {"name", "local"},
                   {{"name", .required = true}},
                   .children = TAG(FIELD)},
    [TAG_FIELD] = {"t:field", {"name", "type"}, .alternatives = {{"name", .required = true}}},
    [TAG_ASSIGN] = {"assign",
                    {"location", "expr"},
                    {{"location", .required = true}, {"expr", TEXT_BODY, true}},
                    .takes_text = true},
    [TAG_RAISE] = {"raise", {"event"}, .alternatives = {{"event", .required = true}}},
    [TAG_SEND] = {"send",
                  {"event", "eventexpr", "target", "targetexpr", "type", "id", "delay", "delayexpr",
                   "namelist"},
                  {{"event", "eventexpr", true}, {"target", "targetexpr", false}},
                  .children = TAG(PARAM)},
    [TAG_CANCEL] = {"cancel",
                    {"sendid", "sendidexpr"},
                    .alternatives = {{"sendid", "sendidexpr", true}}},
    [TAG_LOG] = {"log", .attributes = {"label", "expr"}},
    [TAG_CALL] = {"t:call", {"name"}, .alternatives = {{"name", .required = true}}},
    [TAG_DESPAWN] = {"t:despawn", .attributes = {"expr"}},
    [TAG_IF] = {"if",
                {"cond"},
                {{"cond", .required = true}},
                .children = ACTIONS | TAG(ELSEIF) | TAG(ELSE)},
    [TAG_ELSEIF] = {"elseif", {"cond"}, .alternatives = {{"cond", .required = true}}},
    [TAG_ELSE] = {"else", .single = true},
};

static const struct {
  const char *element, *attribute, *instead;
} refusals[] = {
    {"script", "", "use <assign>, <if> and <send>, or run the host's code with <t:call>"},
    {"foreach", "", "a chart has no arrays, so give each value a column or an agent"},
    {"invoke", "", "use <t:include>, or tell the host with <send target=\"#_parent\">"},
    {"finalize", "", "handle the reply in a <transition>"},
    {"content", "", "use <param name=\"...\" expr=\"...\"/>"},
    {"data", "src", "give the value in 'expr', or let the host write the column"},
    {"state", "src", "use <t:include id=\"...\" src=\"...\"/>"},
    {"send", "idlocation", "name the message with 'id'"},
    {"send", "typeexpr", "remove it, since every message has SCXML's own type"},
};

/* Not in SCXML 1.0, but written by editors such as scxmlgui, and for Apache Commons. */
static const struct {
  const char *element, *attribute;
} dated[] = {{"scxml", "id"},     {"scxml", "initialstate"}, {"scxml", "profile"},
             {"scxml", "exmode"}, {"state", "final"},        {"initial", "id"},
             {"log", "level"},    {"parallel", "initial"}};

/* Editors keep an arrow's shape in its <transition>. Elsewhere, such a name may be an action's. */
static const char *const layout_names[] = {
    "editorinfo", "metadata", "layout",   "geometry",  "position",  "note",      "label",
    "point",      "points",   "waypoint", "waypoints", "bendpoint", "bendpoints"};

const TagRule *tg_rule_of(int tag) { return &rules[tag]; }

const char *tg_attribute_refusal(const char *element, const char *attribute) {
  for (size_t i = 0; i < COUNT(refusals); i++)
    if (strcmp(refusals[i].element, element) == 0 && strcmp(refusals[i].attribute, attribute) == 0)
      return refusals[i].instead;
  return NULL;
}

const char *tg_element_refusal(const char *element) { return tg_attribute_refusal(element, ""); }

bool tg_is_dated(const char *element, const char *attribute) {
  for (size_t i = 0; i < COUNT(dated); i++)
    if (strcmp(dated[i].element, element) == 0 && strcmp(dated[i].attribute, attribute) == 0)
      return true;
  return false;
}

bool tg_is_layout(const XmlElement *element) {
  if (element->of_editor) return true;
  if (strcmp(element->parent->name, "transition") != 0) return false;
  for (size_t i = 0; i < COUNT(layout_names); i++)
    if (strcmp(layout_names[i], tg_xml_local_name(element)) == 0) return true;
  return false;
}

static bool is_all_comments(const char *code) {
  while (*(code += strspn(code, XML_SPACES))) {
    const char *close = strncmp(code, "/*", 2) == 0 ? strstr(code + 2, "*/") : NULL;
    if (!close && strncmp(code, "//", 2) != 0) return false;
    code = close ? close + 2 : code + strcspn(code, "\r\n");
  }
  return true;
}

bool tg_is_placeholder(const XmlElement *element) {
  if (element->attributes->name) return false;
  for (const XmlElement *child = element->first_child; child; child = child->next)
    if (!child->of_editor) return false;
  if (strcmp(element->name, "script") == 0) return !element->text || is_all_comments(element->text);
  return strcmp(element->name, "content") == 0 && !element->text;
}

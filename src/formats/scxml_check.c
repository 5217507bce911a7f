#include "scxml_check.h"

#include "report.h"

#include <string.h>

#define ANY_TAG UINT32_MAX
#define NAMED_TAGS (STATE_TAGS | TAG_BIT(TAG_DATA))

static int index_of(const char *name, const char *const *names) {
  for (int i = 0; names[i]; i++)
    if (strcmp(names[i], name) == 0) return i;
  return -1;
}

int tg_scxml_choice(throng_builder *builder, const XmlElement *element, const char *attribute,
                    const char *const *values) {
  const char *value = tg_xml_value(element, attribute);
  int index = value ? index_of(value, values) : -1;
  if (value && index < 0)
    tg_report_error(builder, THRONG_PROBLEM_UNKNOWN, element->where, "unknown %s '%s' on <%s>; %s",
                    attribute, value, element->name, tg_advise(value, values).text);
  return index;
}

bool tg_scxml_flag(throng_builder *builder, const XmlElement *element, const char *attribute) {
  static const char *const values[] = {"true", "false", NULL};
  return tg_scxml_choice(builder, element, attribute, values) == 0;
}

static bool takes(const XmlElement *element, const TagRule *rule, const char *attribute) {
  static const char *const of_any_part[] = {"t:order", "t:scope", NULL};
  return index_of(attribute, rule->attributes) >= 0 || tg_is_dated(element->name, attribute) ||
         (TAG_BIT(element->tag) & PART_TAGS && index_of(attribute, of_any_part) >= 0);
}

static void report_unknown_attribute(throng_builder *builder, const XmlElement *element,
                                     const TagRule *rule, const XmlAttribute *attribute) {
  tg_report_error(builder, THRONG_PROBLEM_UNKNOWN, element->where,
                  "<%s> takes no attribute '%s' here; %s", element->name, attribute->name,
                  tg_advise(attribute->name, rule->attributes).text);
  bool may_be_the_id = TAG_BIT(element->tag) & NAMED_TAGS && !tg_xml_value(element, "id");
  if (may_be_the_id) throng_excuse_name(builder, attribute->value);
}

static void check_attribute(throng_builder *builder, const XmlElement *element, const TagRule *rule,
                            const XmlAttribute *attribute) {
  const char *name = attribute->name;
  const char *instead = tg_attribute_refusal(element->name, name);
  if (instead)
    tg_report_error(builder, THRONG_PROBLEM_UNSUPPORTED, element->where,
                    "'%s' on <%s> is not supported; %s", name, element->name, instead);
  else if (!takes(element, rule, name))
    report_unknown_attribute(builder, element, rule, attribute);
  else if (tg_xml_value(element, name) != attribute->value) /* with and without a prefix */
    tg_report_error(builder, THRONG_PROBLEM_DUPLICATE, element->where, "<%s> has '%s' twice",
                    element->name, name);
}

static bool has(const XmlElement *element, const char *attribute) {
  if (!attribute) return false;
  return strcmp(attribute, TEXT_BODY) == 0 ? element->text : tg_xml_value(element, attribute);
}

static bool check_alternatives(throng_builder *builder, const XmlElement *element,
                               const Alternatives *pair) {
  int given = has(element, pair->first) + has(element, pair->second);
  if (given == 1 || (given == 0 && !pair->required)) return true;
  if (!pair->second)
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, element->where,
                    "<%s> needs the attribute '%s'", element->name, pair->first);
  else
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, element->where, "<%s> %s %s or %s%s",
                    element->name, given ? "takes" : "needs", pair->first, pair->second,
                    given ? ", not both" : "");
  return false;
}

static int find_tag(const char *name, uint32_t among) {
  for (int tag = TAG_SCXML; tag < TAG_COUNT; tag++)
    if (among & TAG_BIT(tag) && strcmp(tg_rule_of(tag)->name, name) == 0) return tag;
  return TAG_SKIPPED;
}

static Advice advise_child(const char *typed, uint32_t allowed) {
  const char *names[TAG_COUNT] = {0};
  size_t count = 0;
  for (int tag = TAG_SCXML; tag < TAG_COUNT; tag++)
    if (allowed & TAG_BIT(tag)) names[count++] = tg_rule_of(tag)->name;
  return tg_advise(typed, names);
}

static void report_stray(throng_builder *builder, const XmlElement *child, uint32_t allowed) {
  const char *instead = tg_element_refusal(child->name);
  if (tg_is_placeholder(child)) return;
  /* The builder refuses these, and says why, so they are no advice. */
  if (strcmp(child->parent->name, "parallel") == 0) allowed &= ~TAG_BIT(TAG_FINAL);
  if (!child->parent->parent) allowed &= ~TAG_BIT(TAG_HISTORY);
  if (instead)
    tg_report_error(builder, THRONG_PROBLEM_UNSUPPORTED, child->where, "<%s> is not supported; %s",
                    child->name, instead);
  else if (find_tag(child->name, ANY_TAG))
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, child->where,
                    "<%s> cannot stand in <%s>; %s", child->name, child->parent->name,
                    advise_child(child->name, allowed).text);
  else
    tg_report_error(builder, THRONG_PROBLEM_UNKNOWN, child->where,
                    "unknown element <%s> in <%s>; %s", child->name, child->parent->name,
                    advise_child(child->name, allowed).text);
}

/* What to use in place of a foreign element that was meant to do something. Else null. */
static const char *instead_of_foreign(const XmlElement *child, const TagRule *parent) {
  if (strcmp(tg_xml_local_name(child), "include") == 0)
    return "use <t:include id=\"...\" src=\"...\"/>";
  if (tg_is_layout(child)) return NULL;
  if (parent->children & TAG_BIT(TAG_SEND))
    return "run the host's code with <t:call name=\"...\"/>";
  if (parent->children == TAG_BIT(TAG_PARAM)) return tg_element_refusal("content");
  return parent->takes_text ? "a column holds one number, vector, bool, symbol or agent" : NULL;
}

static void check_foreign(throng_builder *builder, const XmlElement *child, const TagRule *parent) {
  const char *instead = instead_of_foreign(child, parent);
  if (instead)
    tg_report_error(builder, THRONG_PROBLEM_UNSUPPORTED, child->where,
                    "<%s> from another namespace is not supported in <%s>; %s", child->name,
                    parent->name, instead);
}

static bool check_order(throng_builder *builder, const XmlElement *child, int tag,
                        uint32_t earlier) {
  if (tg_rule_of(tag)->single && earlier & TAG_BIT(tag))
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, child->where, "<%s> takes only one <%s>",
                    child->parent->name, child->name);
  else if (tag == TAG_ELSEIF && earlier & TAG_BIT(TAG_ELSE))
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, child->where,
                    "<elseif> must come before <else>");
  else if (tag == TAG_INITIAL &&
           (has(child->parent, "initial") || has(child->parent, "initialstate")))
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, child->where,
                    "<%s> takes the attribute 'initial' or an <initial>, not both",
                    child->parent->name);
  else
    return true;
  return false;
}

static void check_element(throng_builder *builder, XmlElement *element, int tag);

/* Returns the tags that it met. */
static uint32_t check_children(throng_builder *builder, XmlElement *parent, const TagRule *rule) {
  uint32_t met = 0;
  for (XmlElement *child = parent->first_child; child; child = child->next) {
    if (throng_builder_has_given_up(builder)) break;
    int tag = child->foreign ? TAG_SKIPPED : find_tag(child->name, rule->children);
    if (child->foreign)
      check_foreign(builder, child, rule);
    else if (!tag)
      report_stray(builder, child, rule->children);
    else if (check_order(builder, child, tag, met))
      check_element(builder, child, tag);
    met |= TAG_BIT(tag);
  }
  return met;
}

/* A chart that was pasted from a web page is often indented with no-break spaces. */
static const char *skip_blanks(const char *text) {
  static const char no_break[] = "\xC2\xA0";
  for (;; text += strlen(no_break)) {
    text += strspn(text, XML_SPACES);
    if (strncmp(text, no_break, strlen(no_break)) != 0) return text;
  }
}

static void check_element(throng_builder *builder, XmlElement *element, int tag) {
  const TagRule *rule = tg_rule_of(tag);
  element->tag = tag;
  for (const XmlAttribute *attribute = element->attributes; attribute->name; attribute++)
    check_attribute(builder, element, rule, attribute);
  for (const Alternatives *pair = rule->alternatives; pair->first; pair++)
    if (!check_alternatives(builder, element, pair)) element->tag = TAG_SKIPPED;
  const char *stray = element->text && !rule->takes_text ? skip_blanks(element->text) : "";
  if (*stray)
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, element->where,
                    "stray text '%.*s' in <%s>; a comment is written <!-- like this -->",
                    (int)strcspn(stray, "\n"), stray, element->name);

  uint32_t met = check_children(builder, element, rule);
  if (tag == TAG_INITIAL && !(met & TAG_BIT(TAG_DEFAULT_TRANSITION)))
    tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, element->where,
                    "<initial> needs a <transition> with a target");
}

/* An element that was refused is dropped with all that it holds. */
static void excuse_dropped(throng_builder *builder, const XmlElement *element, bool is_dropped) {
  is_dropped |= element->tag == TAG_SKIPPED;
  if (is_dropped) throng_excuse_name(builder, tg_xml_value(element, "id"));
  for (const XmlElement *child = element->first_child; child; child = child->next)
    if (!child->foreign || strcmp(tg_xml_local_name(child), "include") == 0)
      excuse_dropped(builder, child, is_dropped);
}

const XmlElement *tg_scxml_parse(throng_builder *builder, ChartFile file) {
  XmlElement *root = tg_xml_parse(builder, file);
  if (!root) return NULL;
  if (!root->foreign && find_tag(root->name, ANY_TAG) == TAG_SCXML) {
    check_element(builder, root, TAG_SCXML);
    excuse_dropped(builder, root, false);
    return throng_builder_has_given_up(builder) ? NULL : root;
  }
  tg_report_error(builder, THRONG_PROBLEM_STRUCTURE, root->where,
                  "a chart starts with <scxml xmlns=\"" SCXML_NAMESPACE "\">, not <%s>%s",
                  root->name, root->foreign ? " of another namespace" : "");
  return NULL;
}

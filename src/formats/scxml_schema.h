/* Which elements and attributes a chart file may hold, and where. */
#ifndef THRONG_FORMATS_SCXML_SCHEMA_H
#define THRONG_FORMATS_SCXML_SCHEMA_H

#include "xml.h"

typedef enum {
  TAG_SKIPPED, /* foreign, or already reported */
  TAG_SCXML,
  TAG_STATE,
  TAG_PARALLEL,
  TAG_FINAL,
  TAG_HISTORY,
  TAG_INITIAL,
  TAG_TRANSITION,
  TAG_DEFAULT_TRANSITION, /* the one in <initial> or <history> */
  TAG_ONENTRY,
  TAG_ONEXIT,
  TAG_ONUPDATE,
  TAG_COMPONENT,
  TAG_INCLUDE,
  TAG_SUBCHART,
  TAG_DATAMODEL,
  TAG_DATA,
  TAG_DONEDATA,
  TAG_PARAM,
  TAG_EVENT,
  TAG_FIELD,
  TAG_ASSIGN,
  TAG_RAISE,
  TAG_SEND,
  TAG_CANCEL,
  TAG_LOG,
  TAG_CALL,
  TAG_DESPAWN,
  TAG_IF,
  TAG_ELSEIF,
  TAG_ELSE,
  TAG_COUNT
} Tag;

#define TAG_BIT(tag) (UINT32_C(1) << (tag))

/* The elements that each add one part to the builder, and take t:order and t:scope. */
#define STATE_TAGS \
  (TAG_BIT(TAG_STATE) | TAG_BIT(TAG_PARALLEL) | TAG_BIT(TAG_FINAL) | TAG_BIT(TAG_HISTORY) | \
   TAG_BIT(TAG_INCLUDE) | TAG_BIT(TAG_SUBCHART))
#define PART_TAGS (STATE_TAGS | TAG_BIT(TAG_TRANSITION) | TAG_BIT(TAG_DATA) | TAG_BIT(TAG_EVENT))

/* Stands for an element's text in a Alternatives. */
#define TEXT_BODY "a text body"

/* Attributes that exclude each other. With no `second`, it is just a required attribute. */
typedef struct {
  const char *first, *second;
  bool required;
} Alternatives;

enum { MAX_ATTRIBUTES = 9, MAX_ALTERNATIVES = 2 };

typedef struct {
  const char *name;
  const char *attributes[MAX_ATTRIBUTES + 1];
  Alternatives alternatives[MAX_ALTERNATIVES + 1];
  uint32_t children; /* of TAG_BIT */
  bool single;       /* its parent may hold only one */
  bool takes_text;
} TagRule;

const TagRule *tg_rule_of(int tag);

/* What to use in place of an element or attribute that is known but refused. Else null. */
const char *tg_element_refusal(const char *element);
const char *tg_attribute_refusal(const char *element, const char *attribute);

/* Whether an attribute is accepted, though SCXML 1.0 lacks it. */
bool tg_is_dated(const char *element, const char *attribute);

/* Whether a foreign element is an editor's record of how the chart is drawn. */
bool tg_is_layout(const XmlElement *element);

/* Whether it is a <script> or <content> that was never filled in. */
bool tg_is_placeholder(const XmlElement *element);

#endif

/* The order in which a document's states, transitions, columns and events go to the builder. */
#ifndef THRONG_FORMATS_SCXML_PARTS_H
#define THRONG_FORMATS_SCXML_PARTS_H

#include "xml.h"

typedef struct ScxmlPart {
  const XmlElement *element;
  const struct ScxmlPart *holder; /* the state around it, which comes earlier; null at the top */
  struct ScxmlPart *next;
  uint32_t subcharts_ended; /* it is the last part of this many */
  throng_state state;       /* for the caller to fill */
} ScxmlPart;

/* The first part of a checked document, or null. They follow the document, as far as t:order and
   t:scope do not move them. */
ScxmlPart *tg_scxml_parts(throng_builder *builder, const XmlElement *root);

#endif

/* Holding a document to the schema. */
#ifndef THRONG_FORMATS_SCXML_CHECK_H
#define THRONG_FORMATS_SCXML_CHECK_H

#include "scxml_schema.h"

/* Reports all that breaks the rules, and sets the tag of each element that is fit to read. Returns
   the <scxml> element, or null if there is none. */
const XmlElement *tg_scxml_parse(throng_builder *builder, ChartFile file);

/* The index of an attribute's value in `values`, which ends with null. -1 if the attribute is
   absent, or after an error. */
int tg_scxml_choice(throng_builder *builder, const XmlElement *element, const char *attribute,
                    const char *const *values);
bool tg_scxml_flag(throng_builder *builder, const XmlElement *element, const char *attribute);

#endif

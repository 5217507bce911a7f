/* Expat copies an entity for each reference to it, and a namespace for each attribute in it, so a
   short file could make it take any amount of memory. */
#ifndef THRONG_FORMATS_XML_LIMITS_H
#define THRONG_FORMATS_XML_LIMITS_H

#include <expat.h>
#include <throng/builder.h>

enum { MAX_NAMESPACE = 256 };

/* A parser with namespaces, which fails past the limits. A thread may have one at a time. */
XML_Parser tg_create_xml_parser(const char *encoding, const char *separator);

/* If that is why the parser failed, records an error. */
bool tg_report_xml_limit(throng_builder *builder, XML_Parser parser, throng_location where);

#endif

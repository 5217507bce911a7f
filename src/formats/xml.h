/* An SCXML document as a tree of elements, in the builder's memory. */
#ifndef THRONG_FORMATS_XML_H
#define THRONG_FORMATS_XML_H

#include "file.h"

#define SCXML_NAMESPACE "http://www.w3.org/2005/07/scxml"
#define THRONG_NAMESPACE "urn:throng"
#define XML_SPACES " \t\r\n"

/* Every later pass recurses over the tree. */
enum { MAX_XML_DEPTH = 600 };

/* Whatever prefixes a file uses, SCXML's names have none here and Throng's have "t:". Foreign
   names stand as written. Values and text have no spaces at either end, except
   for the values of an element with xml:space="preserve". */
typedef struct {
  const char *name, *value;
} XmlAttribute;

typedef struct XmlElement {
  const char *name;
  bool foreign;
  bool of_editor;           /* foreign, and in a namespace that only says how a chart is drawn */
  int tag;                  /* what the schema takes it for, once checked */
  XmlAttribute *attributes; /* less the foreign ones; ends with a null name */
  char *text;               /* null if there is only white space */
  size_t text_length, text_capacity;
  struct XmlElement *parent, *first_child, *last_child, *next;
  size_t child_count;
  throng_location where;
} XmlElement;

/* Returns the root, or records an error and returns null. */
XmlElement *tg_xml_parse(throng_builder *builder, ChartFile file);

/* Its name, less any prefix. */
const char *tg_xml_local_name(const XmlElement *element);

/* Null if the attribute is absent. */
const char *tg_xml_value(const XmlElement *element, const char *attribute);

/* The first child with that tag. Null if there is none, or no parent. */
const XmlElement *tg_xml_child(const XmlElement *parent, int tag);

#endif

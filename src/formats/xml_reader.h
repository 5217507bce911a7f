/* What the two halves of the XML reader share. */
#ifndef THRONG_FORMATS_XML_READER_H
#define THRONG_FORMATS_XML_READER_H

#include "xml.h"

#include <expat.h>

/* Expat reports a name as "URI|local|prefix", with a separator that XML cannot contain. */
#define SEPARATOR "\1"

typedef struct {
  throng_builder *builder;
  ChartFile file;
  XML_Parser parser;
  XmlElement document; /* the parent of the root */
  XmlElement *open;
  int depth;
  bool stopped;             /* by an error that is already recorded */
  char legacy_encoding[64]; /* the declared one, if expat lacks it */
} XmlReader;

static inline throng_location here(const XmlReader *reader) {
  return (throng_location){reader->file.name, (uint32_t)XML_GetCurrentLineNumber(reader->parser),
                           (uint32_t)XML_GetCurrentColumnNumber(reader->parser) + 1};
}

static inline void stop(XmlReader *reader) {
  reader->stopped = true;
  XML_StopParser(reader->parser, XML_FALSE);
}

/* Has the parser build the elements below `document`. */
void tg_set_tree_handlers(XmlReader *reader);

#endif

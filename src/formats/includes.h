/* Reading the files that a chart includes, within bounds. */
#ifndef THRONG_FORMATS_INCLUDES_H
#define THRONG_FORMATS_INCLUDES_H

#include "xml.h"

typedef struct IncludedFile {
  const char *path;
  const XmlElement *root; /* checked; null if the file is not SCXML */
  ChartFile json;         /* it has bytes if the file is JSON */
  size_t size;            /* what each copy of it counts for */
  struct IncludedFile *next;
} IncludedFile;

/* What the copies of one top chart have in common. Give `top`, and leave the rest zero. */
typedef struct {
  const char *top;     /* its path; null if it has none */
  IncludedFile *files; /* each is read once */
  size_t copies, size;
  bool exhausted; /* a limit is reached, and reported */
} Includes;

/* The document that is being added: the top chart, or one copy of a file. */
typedef struct Copy {
  Includes *includes;
  const XmlElement *root;
  const struct Copy *outer;
  const XmlElement *include; /* the element of `outer` that asked for it */
  ChartFile json;            /* in place of `root`, for an XState machine */
} Copy;

/* The copy that a <t:include> of `outer` asks for. After an error it has no root or JSON. */
Copy tg_include(throng_builder *builder, const Copy *outer, const XmlElement *include);

#endif

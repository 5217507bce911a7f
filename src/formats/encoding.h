/* Text encodings other than UTF-8. */
#ifndef THRONG_FORMATS_ENCODING_H
#define THRONG_FORMATS_ENCODING_H

#include "file.h"

/* Replaces the file's bytes with UTF-8 in the builder's memory. On failure records an error. */
bool tg_convert_to_utf8(throng_builder *builder, const char *encoding, ChartFile *file);

/* The same for a file that declares nothing: UTF-16 if it has that byte order mark, or else UTF-8.
   It drops the mark. */
bool tg_decode_unicode(throng_builder *builder, ChartFile *file);

#endif

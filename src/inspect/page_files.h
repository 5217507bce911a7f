/* The files of the page, which the build embeds. */
#ifndef THRONG_INSPECT_PAGE_FILES_H
#define THRONG_INSPECT_PAGE_FILES_H

#include <stddef.h>

typedef struct {
  const char *name;
  const unsigned char *bytes;
  size_t size;
} PageFile;

extern const PageFile tg_page_files[]; /* it ends with a null name */

#endif

/* A writer's working memory, which comes from the allocator of its text. */
#ifndef THRONG_FORMATS_EXPORT_SCRATCH_H
#define THRONG_FORMATS_EXPORT_SCRATCH_H

#include "formats/text.h"

typedef struct {
  Text *text;
  throng_builder *arena;
} Scratch;

/* Zeroed. Null once the text has failed, for lack of memory or otherwise. */
void *tg_scratch_allocate(Scratch *scratch, size_t count, size_t size);
void tg_release_scratch(Scratch *scratch);

#endif

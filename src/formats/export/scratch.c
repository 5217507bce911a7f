#include "scratch.h"

void *tg_scratch_allocate(Scratch *scratch, size_t count, size_t size) {
  Text *text = scratch->text;
  if (text->status) return NULL;
  if (!scratch->arena) scratch->arena = throng_builder_create(&text->bytes->allocator);
  void *memory = throng_builder_allocate(scratch->arena, count ? count * size : 1);
  if (!memory)
    tg_fail_text(text, THRONG_NO_MEMORY, THRONG_PROBLEM_MEMORY, "%s",
                 throng_status_text(THRONG_NO_MEMORY));
  return memory;
}

void tg_release_scratch(Scratch *scratch) { throng_builder_destroy(scratch->arena); }

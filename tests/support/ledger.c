#include "support/ledger.h"

#include <stdlib.h>

#include "support/rig.h"

Ledger books;

static void *allocate(void *context, size_t size, size_t alignment) {
  Ledger *kept = context;
  if (!ledger_grants(kept)) return NULL;
  kept->live_blocks++;
  kept->live_bytes += size;
  if (kept->live_bytes > kept->peak_bytes) kept->peak_bytes = kept->live_bytes;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void release(void *context, void *memory, size_t size) {
  Ledger *kept = context;
  kept->live_blocks--;
  kept->live_bytes -= size;
  free(memory);
}

void use_ledger(void) {
  books = (Ledger){.ration = SIZE_MAX};
  world_desc.allocator = (throng_allocator){allocate, release, &books};
}

void expect_no_leak(void) {
  rig_tear_down();
  cr_expect_gt(books.allocations + books.refusals, 0);
  cr_expect_eq(books.live_blocks, 0);
  cr_expect_eq(books.live_bytes, 0);
}

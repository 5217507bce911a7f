#include "budget.h"

#include <stdlib.h>

/* The command and the parsers also use the C library's heap, which this caps. */
const char *__asan_default_options(void) { /* NOLINT(bugprone-reserved-identifier) */
  return "allocator_may_return_null=1:max_allocation_size_mb=64:quarantine_size_mb=32";
}

static size_t cap, used;
static bool refused;

/* Of just that size, so that the sanitizer sees the first byte past it. */
static void *allocate(void *context, size_t size, size_t alignment) {
  (void)context;
  void *memory = NULL;
  if (size > cap - used || posix_memalign(&memory, alignment < 8 ? 8 : alignment, size)) {
    refused = true;
    return NULL;
  }
  used += size;
  return memory;
}

static void release(void *context, void *memory, size_t size) {
  (void)context;
  used -= size;
  free(memory);
}

const throng_allocator budget_allocator = {allocate, release};

throng_world_desc with_limits(throng_world_desc desc) {
  desc.allocator = budget_allocator;
  desc.microstep_limit = 24;
  desc.timer_limit = desc.queue_limit = 12;
  return desc;
}

void open_budget(size_t bytes) {
  cap = bytes;
  refused = false;
}

void close_budget(void) { REQUIRE(used == 0, "a leak, or a release of the wrong size"); }

bool ran_short(void) { return refused; }

void forget_shortage(void) { refused = false; }

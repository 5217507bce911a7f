#include "faults/heap.h"

#include <errno.h>

#ifdef WITH_SANITIZER
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif

/* The sanitizer allocates before it is ready to check anything. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *memory, size_t size);
void *REAL(memalign)(size_t alignment, size_t size);
void REAL(free)(void *memory);

static _Thread_local Ledger *watched;

void watch_heap(Ledger *kept) { watched = kept; }

UNCHECKED static bool grants(size_t new_blocks) {
  if (!watched) return true;
  if (!ledger_grants(watched)) {
    errno = ENOMEM;
    return false;
  }
  watched->live_blocks += new_blocks;
  return true;
}

UNCHECKED void *malloc(size_t size) { return grants(1) ? REAL(malloc)(size) : NULL; }

UNCHECKED void *calloc(size_t count, size_t size) {
  return grants(1) ? REAL(calloc)(count, size) : NULL;
}

UNCHECKED void *realloc(void *memory, size_t size) {
  return grants(!memory) ? REAL(realloc)(memory, size) : NULL;
}

UNCHECKED void *aligned_alloc(size_t alignment, size_t size) {
  return grants(1) ? REAL(memalign)(alignment, size) : NULL;
}

UNCHECKED void free(void *memory) {
  if (watched && memory) watched->live_blocks--;
  REAL(free)(memory);
}

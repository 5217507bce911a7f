/* An allocator that keeps books, and can run dry. */
#ifndef SUPPORT_LEDGER_H
#define SUPPORT_LEDGER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Ledger {
  size_t allocations, refusals, live_blocks, live_bytes;
  size_t ration; /* it refuses once it has made this many allocations */
  bool relents;  /* and then only once */
  size_t peak_bytes;
} Ledger;

extern Ledger books;

/* Counts an allocation, or its refusal. */
static inline bool ledger_grants(Ledger *kept) {
  bool refuses = kept->allocations >= kept->ration && !(kept->relents && kept->refusals);
  ++*(refuses ? &kept->refusals : &kept->allocations);
  return !refuses;
}

/* Opens fresh books, for what the rig makes from now on. */
void use_ledger(void);

/* Tears the rig down first. */
void expect_no_leak(void);

#endif

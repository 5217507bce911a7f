/* The C library's heap runs dry at each allocation in turn. Work either says so, or gives what it
   gives with memory to spare. */
#include "faults/heap.h"
#include "faults/inn.h"

#include <criterion/criterion.h>
#include <string.h>

typedef throng_status (*Work)(const char *path, throng_bytes *result, throng_error *error);

static Ledger ledger;

/* Criterion allocates too, so nothing is asserted while the heap is watched. */
static bool attempt(Work work, const char *path, Ledger fresh, const throng_bytes *wanted) {
  throng_bytes got = {0};
  throng_error error = {0};
  ledger = fresh;
  watch_heap(&ledger);
  throng_status status = work(path, &got, &error);
  bool same = got.size == wanted->size && !memcmp(got.data, wanted->data, got.size);
  throng_bytes_release(&got);
  watch_heap(NULL);
  cr_expect(status ? status == THRONG_NO_MEMORY && ledger.refusals : same,
            "allocation %zu gave %d: %s", fresh.ration, status, error.text);
  cr_expect_eq(ledger.live_blocks, 0, "allocation %zu leaked", fresh.ration);
  return ledger.refusals;
}

static void run_short(Work work, const char *path) {
  throng_bytes wanted = {0};
  throng_error error = {0};
  cr_assert_eq(work(path, &wanted, &error), THRONG_OK, "%s", error.text);
  size_t ration = 0;
  while (attempt(work, path, (Ledger){.ration = ration}, &wanted))
    attempt(work, path, (Ledger){.ration = ration++, .relents = true}, &wanted);
  cr_expect_gt(ration, 20);
  throng_bytes_release(&wanted);
}

Test(heap, scxml) { run_short(transcribe, CHARTS "guest.scxml"); }

/* Jansson 2.14 crashes if it cannot make room for a token of over 15 bytes, so there are none. */
Test(heap, xstate) { run_short(transcribe, CHARTS "kitchen.json"); }
Test(heap, includes) { run_short(transcribe, CHARTS "top.scxml"); }

static void relieve(void) { ledger.ration = SIZE_MAX; }

static throng_status live(const char *path, throng_bytes *diary, throng_error *error) {
  (void)error;
  return spend_a_day(path, diary, relieve);
}

Test(heap, a_world) { run_short(live, SCRATCH "/heap.throng"); }

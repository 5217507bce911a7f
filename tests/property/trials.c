/* THRONG_SEEDS=5000 runs more trials, and THRONG_FIRST_SEED=42 THRONG_SEEDS=1 repeats one. */
#include <inttypes.h>

#include "property/trial.h"

enum { MOST_FAILURES = 3 };

static uint64_t setting(const char *name, uint64_t otherwise) {
  const char *text = getenv(name);
  return text ? strtoull(text, NULL, 10) : otherwise;
}

static void print_instruction_sets(void) {
  fputs("instruction sets:", stdout);
  for (throng_isa isa = THRONG_ISA_SCALAR; throng_isa_name(isa); isa++)
    if (throng_isa_available(isa)) printf(" %s", throng_isa_name(isa));
  putchar('\n');
}

int run_trials(uint64_t seeds, ChartMaker make_chart) {
  uint64_t first = setting("THRONG_FIRST_SEED", 1);
  uint64_t count = setting("THRONG_SEEDS", seeds);
  uint64_t verdicts[DIFFERED + 1] = {0};
  for (uint64_t i = 0; i < count && verdicts[DIFFERED] < MOST_FAILURES; i++)
    verdicts[run_trial(first + i, make_chart)]++;
  print_instruction_sets();
  printf("%" PRIu64 " trials agreed to the end, %" PRIu64 " until cut short, %" PRIu64
         " differed\n",
         verdicts[AGREED], verdicts[CUT_SHORT], verdicts[DIFFERED]);
  /* A generator whose charts mostly run away would test little. */
  bool thorough = verdicts[AGREED] > 2 * verdicts[CUT_SHORT];
  return verdicts[DIFFERED] == 0 && thorough ? EXIT_SUCCESS : EXIT_FAILURE;
}

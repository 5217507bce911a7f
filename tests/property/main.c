/* The property test. It needs no test framework, so that it also runs in a cross build. */
#include "property/trial.h"

enum { SEEDS = 600 };

int main(void) { return run_trials(SEEDS, build_chart); }

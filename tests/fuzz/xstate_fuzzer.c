/* An input is an XState machine. */
#include "trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_chart_text(data, size, NULL);
  return 0;
}

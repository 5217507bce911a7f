/* An input is an XState machine. */
#include "chart_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_chart_file(data, size, "top.json");
  return 0;
}

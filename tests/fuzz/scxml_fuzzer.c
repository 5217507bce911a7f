/* An input is a file of SCXML. */
#include "chart_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_chart_file(data, size, "top.scxml");
  return 0;
}

/* An input is a file of SCXML. It may include the charts of the scratch folder. */
#include "scratch.h"
#include "trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static bool filled;
  enter_scratch();
  if (!filled) refill_scratch();
  filled = true;
  try_chart_text(data, size, "top.scxml");
  leave_scratch();
  return 0;
}

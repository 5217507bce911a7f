#include "formats/text.h"

#include <throng/formats.h>

throng_status throng_write_dot(const throng_chart *chart, throng_bytes *bytes,
                               throng_error *error) {
  Text text = tg_begin_text(chart, bytes, error);
  tg_fail_text(&text, THRONG_NOT_ENABLED, THRONG_PROBLEM_UNSUPPORTED, "not written yet");
  return tg_end_text(&text);
}

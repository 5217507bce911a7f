#include "formats/text.h"

#include <throng/formats.h>

throng_status throng_write_header(const throng_chart *chart, const char *prefix,
                                  throng_bytes *bytes, throng_error *error) {
  Text text = tg_begin_text(chart, bytes, error);
  (void)prefix;
  tg_fail_text(&text, THRONG_NOT_ENABLED, THRONG_PROBLEM_UNSUPPORTED, "not written yet");
  return tg_end_text(&text);
}

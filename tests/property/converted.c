/* The property test, on charts that were written as SCXML and read back. */
#include "property/trial.h"

enum { SEEDS = 40 };

static throng_chart *read_back(const throng_bytes *text, throng_error *error) {
  throng_builder *builder = throng_builder_create(NULL);
  throng_read_chart_text(builder, text->data, text->size, "converted.scxml");
  throng_chart *chart = throng_build(builder, error);
  throng_builder_destroy(builder);
  return chart;
}

static bool converts_to(const throng_chart *chart, const throng_bytes *text) {
  throng_bytes again = {0};
  bool same = !throng_write_scxml(chart, &again, NULL) && strcmp(again.data, text->data) == 0;
  throng_bytes_release(&again);
  return same;
}

static throng_chart *build_and_convert(Model *model, throng_error *error) {
  throng_bytes text = {0};
  throng_chart *built = build_chart(model, error);
  throng_chart *read =
      built && !throng_write_scxml(built, &text, error) ? read_back(&text, error) : NULL;
  if (read && !converts_to(read, &text)) {
    *error = (throng_error){.text = "converting it twice gives another text"};
    throng_chart_destroy(read);
    read = NULL;
  }
  throng_chart_destroy(built);
  throng_bytes_release(&text);
  return read;
}

int main(void) { return run_trials(SEEDS, build_and_convert); }

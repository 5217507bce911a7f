#include "export.h"

#include "chart_file.h"
#include "print.h"

#include <stdlib.h>

#ifdef THRONG_HAS_DRAW
#include <throng/draw.h>
#endif

typedef throng_status (*Writer)(const throng_chart *chart, const Options *options,
                                throng_bytes *text, throng_error *error);

static bool deliver(const throng_bytes *text, const char *path) {
  throng_error error;
  if (!path)
    (void)fwrite(text->data, 1, text->size, stdout); /* main reports a failure */
  else if (throng_write_file(path, text->data, text->size, &error))
    return fprintf(stderr, "%s\n", error.text), false;
  return true;
}

static int export_chart(const Options *options, Writer write) {
  throng_chart *chart = load_chart(options->chart);
  if (!chart) return EXIT_FAILURE;
  throng_bytes text = {0};
  throng_error error;
  bool written = write(chart, options, &text, &error) == THRONG_OK;
  if (!written) fprintf(stderr, "%s: %s\n", options->chart, error.text);
  written = written && deliver(&text, options->output);
  throng_bytes_release(&text);
  throng_chart_destroy(chart);
  return written ? EXIT_SUCCESS : EXIT_FAILURE;
}

static throng_status lay_out(const char *dot, throng_bytes *svg, throng_error *error) {
#ifdef THRONG_HAS_DRAW
  return throng_draw_svg(dot, svg, error);
#else
  (void)dot, (void)svg;
  throng_set_error(error, THRONG_PROBLEM_UNSUPPORTED, (throng_location){0},
                   "this throng was built without Graphviz; use --format dot");
  return THRONG_NOT_ENABLED;
#endif
}

static throng_status as_picture(const throng_chart *chart, const Options *options,
                                throng_bytes *text, throng_error *error) {
  if (options->dot) return throng_write_dot(chart, text, error);
  throng_bytes dot = {0};
  throng_status status = throng_write_dot(chart, &dot, error);
  if (!status) status = lay_out(dot.data, text, error);
  throng_bytes_release(&dot);
  return status;
}

static throng_status as_scxml(const throng_chart *chart, const Options *options, throng_bytes *text,
                              throng_error *error) {
  (void)options;
  return throng_write_scxml(chart, text, error);
}

static throng_status as_header(const throng_chart *chart, const Options *options,
                               throng_bytes *text, throng_error *error) {
  return throng_write_header(chart, options->prefix, text, error);
}

int draw_chart(const Options *options) { return export_chart(options, as_picture); }
int convert_chart(const Options *options) { return export_chart(options, as_scxml); }
int write_header(const Options *options) { return export_chart(options, as_header); }

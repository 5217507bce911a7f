/* Reading a chart in either format. */
#include <throng/formats.h>

#include "json.h"
#include "scxml_check.h"
#include "scxml_states.h"

static throng_status status_of(const throng_builder *builder) {
  size_t count = 0;
  for (const throng_error *error; (error = throng_builder_error(builder, count)); count++)
    if (error->problem == THRONG_PROBLEM_MEMORY) return THRONG_NO_MEMORY;
  return count ? THRONG_BAD_CHART : THRONG_OK;
}

/* SCXML takes three passes: parse to a tree, check the tree, and add it to the builder. The third
   runs after errors in the second too, so that one load finds all the mistakes. */
static void read_document(throng_builder *builder, ChartFile file) {
  if (tg_is_json(file)) {
    tg_add_json_chart(builder, file);
    return;
  }
  const XmlElement *root = tg_scxml_parse(builder, file);
  if (root) tg_scxml_add_chart(builder, root);
}

throng_status throng_read_chart_text(throng_builder *builder, const char *text, size_t size,
                                     const char *name) {
  if (!builder) return THRONG_NO_MEMORY;
  if (!text) return THRONG_BAD_ARGUMENT;
  read_document(builder, (ChartFile){name, text, size});
  return status_of(builder);
}

throng_status throng_read_chart_file(throng_builder *builder, const char *path) {
  if (!builder) return THRONG_NO_MEMORY;
  if (!path) return THRONG_BAD_ARGUMENT;
  throng_add_file(builder, path);
  ChartFile file;
  if (tg_read_file(builder, path, &file)) read_document(builder, file);
  return status_of(builder);
}

throng_chart *throng_load_chart(const char *path, throng_error *first_error) {
  throng_builder *builder = throng_builder_create(NULL);
  if (throng_read_chart_file(builder, path) == THRONG_BAD_ARGUMENT)
    throng_add_error(builder, THRONG_PROBLEM_FILE, (throng_location){0}, "the path is null");
  throng_chart *chart = throng_build(builder, first_error);
  throng_builder_destroy(builder);
  return chart;
}

#include "chart_file.h"

#include "print.h"

#include <stdlib.h>
#include <string.h>

/* Each copy of an included file has the same mistakes. */
static bool is_repeat(const throng_builder *builder, size_t index) {
  const char *text = throng_builder_error(builder, index)->text;
  for (size_t i = 0; i < index; i++)
    if (strcmp(throng_builder_error(builder, i)->text, text) == 0) return true;
  return false;
}

throng_builder *read_chart(const char *path) {
  throng_builder *builder = throng_builder_create(NULL);
  throng_read_chart_file(builder, path);
  return builder;
}

/* Building also after a failed read adds the errors that only the compiler can find. */
throng_chart *build_chart(throng_builder *builder) {
  throng_chart *chart = throng_build(builder, NULL);
  const throng_error *error = NULL;
  for (size_t i = 0; (error = throng_builder_error(builder, i)); i++)
    if (!is_repeat(builder, i)) fprintf(stderr, "%s\n", error->text);
  return chart;
}

throng_chart *load_chart(const char *path) {
  throng_builder *builder = read_chart(path);
  throng_chart *chart = build_chart(builder);
  throng_builder_destroy(builder);
  return chart;
}

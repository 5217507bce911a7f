#include "chart_file.h"

#include "check/notes.h"

throng_builder *read_chart(const char *path) {
  throng_builder *builder = throng_builder_create(NULL);
  throng_read_chart_file(builder, path);
  return builder;
}

/* Building also after a failed read adds the errors that only the compiler can find. */
throng_chart *build_chart(throng_builder *builder) {
  throng_chart *chart = throng_build(builder, NULL);
  const throng_error *error = NULL;
  Notes notes = {0};
  for (size_t i = 0; (error = throng_builder_error(builder, i)); i++) note_error(&notes, error);
  print_notes(&notes, throng_builder_file(builder, 0));
  return chart;
}

throng_chart *load_chart(const char *path) {
  throng_builder *builder = read_chart(path);
  throng_chart *chart = build_chart(builder);
  throng_builder_destroy(builder);
  return chart;
}

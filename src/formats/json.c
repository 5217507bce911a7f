#include "json.h"

#include <string.h>

bool tg_is_json(ChartFile file) {
  /* Spaces, and the bytes of byte order marks. strchr also finds the zeros of UTF-16. */
  static const char padding[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
  size_t at = 0;
  while (at < file.size && strchr(padding, file.bytes[at])) at++;
  if (at < file.size && strchr("<{[", file.bytes[at])) return file.bytes[at] != '<';
  const char *extension = file.name ? strrchr(file.name, '.') : NULL;
  return extension && strcmp(extension, ".json") == 0;
}

#ifndef THRONG_HAS_XSTATE
void tg_add_json_chart(throng_builder *builder, ChartFile file) {
  throng_add_error(builder, THRONG_PROBLEM_UNSUPPORTED, (throng_location){.file = file.name},
                   "this is JSON, but the library was built without THRONG_XSTATE");
}
#endif

#include "json.h"

#include <string.h>

/* '<', '{' or '[', or 0 if it starts with anything else. */
static char opening_of(ChartFile file) {
  /* Spaces, and the bytes of byte order marks. strchr also finds the zeros of UTF-16. */
  static const char padding[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
  size_t at = 0;
  while (at < file.size && strchr(padding, file.bytes[at])) at++;
  return (char)(at < file.size && strchr("<{[", file.bytes[at]) ? file.bytes[at] : 0);
}

bool tg_is_javascript(ChartFile file) {
  static const char call[] = "createMachine";
  if (opening_of(file)) return false;
  for (size_t at = 0; at + strlen(call) <= file.size; at++)
    if (memcmp(file.bytes + at, call, strlen(call)) == 0) return true;
  return false;
}

bool tg_is_json(ChartFile file) {
  if (opening_of(file)) return opening_of(file) != '<';
  const char *extension = file.name ? strrchr(file.name, '.') : NULL;
  return (extension && strcmp(extension, ".json") == 0) || tg_is_javascript(file);
}

#ifndef THRONG_HAS_XSTATE
void tg_add_json_chart(throng_builder *builder, ChartFile file) {
  throng_add_error(builder, THRONG_PROBLEM_UNSUPPORTED, (throng_location){.file = file.name},
                   "this is JSON, but the library was built without THRONG_XSTATE");
}
#endif

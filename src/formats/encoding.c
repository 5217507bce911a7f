#include "encoding.h"

#include "report.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { MAX_UTF8_PER_BYTE = 3 };

static throng_location location_of(const ChartFile *file, const char *byte) {
  throng_location where = {file->name, 1, 1};
  for (const char *at = file->bytes; at < byte; at++) {
    where.line += *at == '\n';
    where.column = *at == '\n' ? 1 : where.column + 1;
  }
  return where;
}

static bool convert(throng_builder *builder, iconv_t converter, const char *encoding,
                    ChartFile *file) {
  size_t unread = file->size;
  size_t room = file->size * MAX_UTF8_PER_BYTE;
  char *utf8 = throng_builder_allocate(builder, room);
  if (!utf8) return false;

  char *from = (char *)file->bytes;
  char *to = utf8;
  if (iconv(converter, &from, &unread, &to, &room) == (size_t)-1) {
    tg_report_error(builder, THRONG_PROBLEM_SYNTAX, location_of(file, from),
                    "this text is not in the declared encoding, %s", encoding);
    return false;
  }
  file->bytes = utf8;
  file->size = (size_t)(to - utf8);
  return true;
}

bool tg_convert_to_utf8(throng_builder *builder, const char *encoding, ChartFile *file) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1) {
    if (tg_report_shortage(builder, file->name)) return false;
    tg_report_error(builder, THRONG_PROBLEM_SYNTAX, location_of(file, file->bytes),
                    "unknown encoding '%s'; save the file as UTF-8", encoding);
    return false;
  }
  bool converted = convert(builder, converter, encoding, file);
  iconv_close(converter);
  return converted;
}

static bool starts_with(const ChartFile *file, const char *mark) {
  return file->size >= strlen(mark) && memcmp(file->bytes, mark, strlen(mark)) == 0;
}

bool tg_decode_unicode(throng_builder *builder, ChartFile *file) {
  static const char utf8_mark[] = "\xEF\xBB\xBF";
  if (starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF"))
    return tg_convert_to_utf8(builder, "UTF-16", file);
  if (starts_with(file, utf8_mark)) {
    file->bytes += strlen(utf8_mark);
    file->size -= strlen(utf8_mark);
  }
  return true;
}

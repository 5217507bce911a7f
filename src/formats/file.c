#include "file.h"

#include "disk.h"
#include "json.h"
#include "report.h"

#include <errno.h>
#include <string.h>

enum { MAX_FILE_MIB = 16, MAX_FILE_SIZE = MAX_FILE_MIB << 20, MAX_MARKS = 1000000 };

static void report_too_large(throng_builder *builder, const char *name) {
  tg_report_error(builder, THRONG_PROBLEM_LIMIT, (throng_location){.file = name},
                  "a chart file must be smaller than %d MiB", MAX_FILE_MIB);
}

/* The parsers take memory of their own for each attribute or value, and each of those has a mark.
 */
static bool check_marks(throng_builder *builder, const ChartFile *file) {
  bool is_json = tg_is_json(*file);
  size_t marks = 0;
  for (const char *at = file->bytes; at < file->bytes + file->size; at++)
    marks += is_json ? *at == ',' || *at == '[' || *at == '{' : *at == '=';
  if (marks > MAX_MARKS)
    tg_report_error(builder, THRONG_PROBLEM_LIMIT, (throng_location){.file = file->name},
                    "the file has more than %d %s", MAX_MARKS,
                    is_json ? "commas and opening brackets" : "equals signs");
  return marks <= MAX_MARKS;
}

bool tg_check_file_size(throng_builder *builder, const ChartFile *file) {
  if (file->size >= MAX_FILE_SIZE) report_too_large(builder, file->name);
  return file->size < MAX_FILE_SIZE && check_marks(builder, file);
}

static void *allocate_in(void *builder, size_t size, size_t alignment) {
  (void)alignment;
  return throng_builder_allocate(builder, size);
}

static void leave_in(void *builder, void *memory, size_t size) {
  (void)builder, (void)memory, (void)size;
}

bool tg_read_file(throng_builder *builder, const char *path, ChartFile *file) {
  throng_bytes bytes = {.allocator = {allocate_in, leave_in, builder}};
  int failure = tg_read_whole(path, MAX_FILE_SIZE, &bytes);
  *file = failure ? (ChartFile){path, ""} : (ChartFile){path, bytes.data, bytes.size};
  if (failure == EFBIG)
    report_too_large(builder, path);
  else if (failure)
    tg_report_error(builder, failure == ENOMEM ? THRONG_PROBLEM_MEMORY : THRONG_PROBLEM_FILE,
                    (throng_location){.file = path}, "cannot read the file: %s", strerror(failure));
  return !failure;
}

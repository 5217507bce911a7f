#include "paths.h"

#include "disk_system.h"
#include "report.h"

/* `name`, in the folder of `file`. */
static const char *beside(throng_builder *builder, const char *file, const char *name) {
  size_t folder = folder_length(file);
  size_t size = folder + strlen(name) + 1;
  char *path = throng_builder_allocate(builder, size);
  if (path) (void)snprintf(path, size, "%.*s%s", (int)folder, file, name);
  return path;
}

/* The rest of a real path after a real folder, or null if it lies elsewhere. */
static const char *below(const char *folder, const char *path) {
  size_t length = strlen(folder);
  if (folder_length(folder) == length) length--; /* a root ends with its separator */
  bool inside = strncmp(path, folder, length) == 0 && strspn(path + length, PATH_SEPARATORS);
  return inside ? path + length + 1 : NULL;
}

static bool is_plain_file(const char *path) {
  FileFacts facts;
  return tg_file_facts(path, &facts) == 0 && facts.kind == PLAIN_FILE;
}

static const char *refuse(throng_builder *builder, throng_location where, const char *src,
                          const char *cause) {
  tg_report_error(builder, THRONG_PROBLEM_FILE, where, "cannot include '%s': %s", src, cause);
  return NULL;
}

const char *tg_resolve_path(throng_builder *builder, const char *top, const char *src,
                            throng_location where) {
  if (!top) return refuse(builder, where, src, "this text has no file name, and so no folder");
  if (*src == '/' || strpbrk(src, "\\:"))
    return refuse(builder, where, src, "give a path relative to this file, with / between folders");

  const char *folder = beside(builder, top, ".");
  const char *path = beside(builder, where.file, src);
  if (!folder || !path) return NULL;
  throng_add_file(builder, path);
  Path real_folder, real_path;
  int failure = tg_real_path(folder, &real_folder);
  if (!failure) failure = tg_real_path(path, &real_path);
  if (failure) return refuse(builder, where, src, strerror(failure));
  /* Reading a pipe or a device might never end. */
  if (!is_plain_file(real_path.text)) return refuse(builder, where, src, "it is not a plain file");

  const char *rest = below(real_folder.text, real_path.text);
  if (!rest) return refuse(builder, where, src, "it leads out of the top chart's folder");
  return beside(builder, top, rest);
}

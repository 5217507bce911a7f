#include "disk_system.h"

#ifndef _WIN32

#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

int tg_file_facts(const char *path, FileFacts *facts) {
  struct stat status;
  if (stat(path, &status) != 0) return errno;
  *facts = (FileFacts){S_ISDIR(status.st_mode) ? FOLDER : PIPE_OR_DEVICE, (uint64_t)status.st_size};
  if (S_ISREG(status.st_mode)) facts->kind = PLAIN_FILE;
  return 0;
}

int tg_check_writable(const char *path) { return access(path, W_OK) == 0 ? 0 : errno; }

int tg_real_path(const char *path, Path *real) {
  char text[PATH_MAX];
  return realpath(path, text) ? end_path_with(real, 0, text) : errno;
}

static bool read_link(const Path *path, Path *content) {
  *content = (Path){""};
  return readlink(path->text, content->text, sizeof content->text - 1) > 0;
}

int tg_follow_links(const char *path, Path *target) {
  int failure = end_path_with(target, 0, path);
  Path link;
  for (int links = 0; !failure && read_link(target, &link); links++) {
    if (links == MAX_LINKS) return ELOOP;
    failure = end_path_with(target, *link.text == '/' ? 0 : folder_length(target->text), link.text);
  }
  return failure;
}

int tg_open_to_read(const char *path, FILE **file) {
  *file = fopen(path, "rb");
  return *file ? 0 : errno;
}

int tg_create_file(const char *path, FILE **file) {
  *file = fopen(path, "wbx");
  return *file ? 0 : errno;
}

int tg_copy_permissions(const char *path, FILE *file) {
  struct stat old;
  if (stat(path, &old) != 0) return 0;
  /* Only root may give a file away, and some file systems have no permissions at all. */
  bool same_owner = fchown(fileno(file), old.st_uid, old.st_gid) == 0;
  mode_t mode = old.st_mode & (same_owner ? 07777 : 0777);
  return fchmod(fileno(file), mode) == 0 || errno == EPERM || errno == ENOTSUP ? 0 : errno;
}

int tg_flush_to_disk(FILE *file) { return fsync(fileno(file)) == 0 ? 0 : errno; }

/* Makes a rename last. It has happened by now, so a folder that refuses is no failure. */
static void flush_folder_of(const char *path) {
  Path folder;
  if (end_path_with(&folder, 0, path) || end_path_with(&folder, folder_length(path), ".")) return;
  int descriptor = open(folder.text, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  (void)fsync(descriptor);
  (void)close(descriptor);
}

int tg_move_over(const char *from, const char *to) {
  if (rename(from, to) != 0) return errno;
  flush_folder_of(to);
  return 0;
}

void tg_remove_file(const char *path) { (void)remove(path); }

unsigned long tg_process_id(void) { return (unsigned long)getpid(); }

#endif

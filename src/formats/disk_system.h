/* What differs between the files of POSIX and of Windows. Paths are UTF-8 on Windows too. An int
   result is 0, or an errno value. */
#ifndef THRONG_FORMATS_DISK_SYSTEM_H
#define THRONG_FORMATS_DISK_SYSTEM_H

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\:" /* as in C:save */
#else
#define PATH_SEPARATORS "/"
#endif

typedef struct {
  char text[4096];
} Path;

/* Of all that comes before the last name. */
static inline size_t folder_length(const char *path) {
  size_t length = strlen(path);
  while (length && !strchr(PATH_SEPARATORS, path[length - 1])) length--;
  return length;
}

/* Replaces all of the path from `at` on. */
static inline int end_path_with(Path *path, size_t at, const char *text) {
  size_t room = sizeof path->text - at;
  return (size_t)snprintf(path->text + at, room, "%s", text) < room ? 0 : ENAMETOOLONG;
}

typedef struct {
  enum { PLAIN_FILE, FOLDER, PIPE_OR_DEVICE } kind;
  uint64_t size;
} FileFacts;

int tg_file_facts(const char *path, FileFacts *facts);
int tg_check_writable(const char *path);

/* The one absolute spelling of something that exists, with no links or dots. */
int tg_real_path(const char *path, Path *real);

/* The file that a write to `path` would reach. It need not exist. */
int tg_follow_links(const char *path, Path *target);

int tg_open_to_read(const char *path, FILE **file);

/* It is EEXIST if the name is taken. */
int tg_create_file(const char *path, FILE **file);

/* From the file at `path`, if there is one. */
int tg_copy_permissions(const char *path, FILE *file);

int tg_flush_to_disk(FILE *file);

/* In one step, which lasts through a crash. */
int tg_move_over(const char *from, const char *to);

void tg_remove_file(const char *path);
unsigned long tg_process_id(void);

#endif

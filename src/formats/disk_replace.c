/* Writes a temporary file beside the old one, flushes it to the disk, and renames it. */
#include "disk.h"
#include "disk_system.h"

enum { MAX_TEMPORARIES = 1000 };

/* A rename would replace even a device, or a file that is read-only. */
static int check_replaceable(const char *path) {
  FileFacts old;
  if (tg_file_facts(path, &old)) return 0;
  if (old.kind == PLAIN_FILE) return tg_check_writable(path);
  return old.kind == FOLDER ? EISDIR : NOT_A_PLAIN_FILE;
}

/* Changes the last name of `path` to that of a new file. */
static int create_temporary(Path *path, FILE **file) {
  int failure = EEXIST;
  for (int number = 0; failure == EEXIST && number < MAX_TEMPORARIES; number++) {
    char name[64];
    (void)snprintf(name, sizeof name, ".throng-%lu-%d.tmp", tg_process_id(), number);
    failure = end_path_with(path, folder_length(path->text), name);
    if (!failure) failure = tg_create_file(path->text, file);
  }
  return failure;
}

static int fill(FILE *file, const void *data, size_t size) {
  if ((size && fwrite(data, 1, size, file) < size) || fflush(file) != 0) return errno;
  return tg_flush_to_disk(file);
}

static int replace(const Path *target, const void *data, size_t size) {
  Path beside = *target;
  FILE *file = NULL;
  int failure = create_temporary(&beside, &file);
  if (failure) return failure;
  failure = tg_copy_permissions(target->text, file);
  if (!failure) failure = fill(file, data, size);
  if (fclose(file) != 0 && !failure) failure = errno;
  if (!failure) failure = tg_move_over(beside.text, target->text);
  if (failure) tg_remove_file(beside.text);
  return failure;
}

int tg_replace_whole(const char *path, const void *data, size_t size) {
  Path target;
  int failure = check_replaceable(path);
  if (!failure) failure = tg_follow_links(path, &target);
  return failure ? failure : replace(&target, data, size);
}

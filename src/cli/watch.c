#include "watch.h"

#include <stdlib.h>
#include <string.h>

static struct stat look_at(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? status : (struct stat){0};
}

/* A file that was watched before keeps its last look, so an edit during a load is not missed. */
static struct stat last_look(const Watch *watch, const char *path) {
  for (size_t i = 0; i < watch->count; i++)
    if (strcmp(watch->files[i].path, path) == 0) return watch->files[i].seen;
  return look_at(path);
}

void watch_files(Watch *watch, const throng_builder *builder) {
  size_t wanted = 0;
  while (throng_builder_file(builder, wanted)) wanted++;
  Watch next = {wanted ? calloc(wanted, sizeof *next.files) : NULL};
  for (char *path; next.files && next.count < wanted &&
                   (path = strdup(throng_builder_file(builder, next.count)));)
    next.files[next.count++] = (WatchedFile){path, last_look(watch, path)};
  bool complete = wanted && next.count == wanted;
  free_watch(complete ? watch : &next);
  if (complete) *watch = next;
}

void free_watch(Watch *watch) {
  for (size_t i = 0; i < watch->count; i++) free(watch->files[i].path);
  free(watch->files);
}

static bool is_same(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino && a->st_size == b->st_size &&
         a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static bool changed_since_last_look(Watch *watch) {
  bool changed = false;
  for (WatchedFile *file = watch->files; file < watch->files + watch->count; file++) {
    struct stat now = look_at(file->path);
    changed |= !is_same(&now, &file->seen);
    file->seen = now;
  }
  return changed;
}

/* Saving may take an editor several steps, so an edit counts once the files have come to rest. */
bool take_edit(Watch *watch, bool at_once) {
  bool changed = changed_since_last_look(watch);
  watch->edited |= changed;
  if (!watch->edited || (changed && !at_once)) return false;
  watch->edited = false;
  return true;
}

/* Noticing edits to a chart's files. It asks about each path anew, so a file that an editor has
   replaced by a rename is followed. */
#ifndef THRONG_CLI_WATCH_H
#define THRONG_CLI_WATCH_H

#include <sys/stat.h>
#include <throng/builder.h>

typedef struct {
  char *path;
  struct stat seen; /* all zero while it is missing */
} WatchedFile;

typedef struct {
  WatchedFile *files;
  size_t count;
  bool edited;
} Watch;

/* From now on watches the builder's files. When out of memory, it keeps the old ones. */
void watch_files(Watch *watch, const throng_builder *builder);
void free_watch(Watch *watch);

/* Looks at the files. True for an edit that seems complete, or with `at_once` for any. */
bool take_edit(Watch *watch, bool at_once);

#endif

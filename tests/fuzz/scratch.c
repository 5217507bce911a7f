#include "scratch.h"

#include "fuzz.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
  const char *name, *source;
} charts[] = {{"unit.scxml", UNIT_CHART},
              {"edited.scxml", EDITED_CHART},
              {"crow.scxml", CROW_CHART},
              {"lamp.json", THRONG_SOURCE_DIR "/tests/xstate/lamp.json"},
              {"parts/gun.scxml", THRONG_SOURCE_DIR "/tests/cli/charts/parts/gun.scxml"}};

static char folder[] = "/tmp/throng-fuzz-XXXXXX";
static int home = -1;

/* The linker sends the library's calls of realpath here, so that an include does not so much as
   look outside. The library itself refuses paths that start with a slash. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
char *__real_realpath(const char *path, char *resolved);
char *__wrap_realpath(const char *path, char *resolved) {
  if (*path != '/' && !strstr(path, "..")) return __real_realpath(path, resolved);
  errno = EACCES;
  return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind;
  return place->level ? remove(path) : 0;
}

static bool empty_folder(void) { return nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) == 0; }

static void remove_folder(void) {
  if (empty_folder()) (void)rmdir(folder);
}

void write_scratch_file(const char *name, const void *data, size_t size) {
  FILE *file = fopen(name, "wb");
  REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, name);
}

void enter_scratch(void) {
  if (home < 0) {
    home = open(".", O_RDONLY);
    REQUIRE(home >= 0 && mkdtemp(folder) && atexit(remove_folder) == 0, strerror(errno));
  }
  REQUIRE(chdir(folder) == 0, strerror(errno));
}

void refill_scratch(void) {
  static throng_bytes texts[COUNT_OF(charts)];
  REQUIRE(empty_folder() && mkdir("parts", S_IRWXU) == 0, strerror(errno));
  for (size_t i = 0; i < COUNT_OF(charts); i++) {
    throng_error error;
    if (!texts[i].data)
      REQUIRE(throng_read_file(charts[i].source, NULL, &texts[i], &error) == THRONG_OK, error.text);
    write_scratch_file(charts[i].name, texts[i].data, texts[i].size);
  }
}

void leave_scratch(void) { REQUIRE(fchdir(home) == 0, strerror(errno)); }

/* Files with names outside ASCII, in a plain program that runs on Windows too. CMake makes its
   folders, so only the right spelling finds them. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/throng.h>

static throng_error error;

#define REQUIRE(condition) require(condition, #condition)

static void require(bool holds, const char *condition) {
  if (holds) return;
  (void)fprintf(stderr, "FAILED: %s\n%s\n", condition, error.text);
  exit(EXIT_FAILURE);
}

static throng_status put(const char *path, const char *text) {
  return throng_write_file(path, text, strlen(text), &error);
}

static bool holds(const char *path, const char *text) {
  throng_bytes bytes = {0};
  bool same = !throng_read_file(path, NULL, &bytes, &error) && bytes.size == strlen(text) &&
              memcmp(bytes.data, text, bytes.size) == 0;
  throng_bytes_release(&bytes);
  return same;
}

static void bytes_are_replaced_as_they_are(void) {
  REQUIRE(!put("données/部品/🐑", "the first, and the longer"));
  REQUIRE(!put("données/部品/🐑", "a\nb\r\n\x1A!"));
  REQUIRE(holds("données/部品/🐑", "a\nb\r\n\x1A!"));
}

static void failures_name_their_cause(void) {
  REQUIRE(put("données/none/save", "") && strstr(error.text, "No such file or directory"));
  REQUIRE(put("données", "") && strstr(error.text, "Is a directory"));
  REQUIRE(!holds("données", "") && strstr(error.text, "Is a directory"));
#ifdef _WIN32
  REQUIRE(put("NUL", "") && strstr(error.text, "not a plain file"));
  REQUIRE(put("donn\xE9\x65s/save", "") && strstr(error.text, strerror(EILSEQ)));
  /* Windows does not replace a file that is open. */
  REQUIRE(!put("held", "old"));
  FILE *held = fopen("held", "rb");
  REQUIRE(held && put("held", "new") == THRONG_BAD_FILE && holds("held", "old") && !fclose(held));
#endif
}

static void a_world_comes_back(void) {
  throng_world *world = NULL;
  REQUIRE(!throng_world_create(NULL, &world) && !throng_step(world, THRONG_SECOND));
  uint64_t saved = 0, later = 0, restored = 0;
  REQUIRE(!throng_save_file(world, "données/été.throng", &error) && !throng_hash(world, &saved));
  REQUIRE(!throng_step(world, THRONG_SECOND) && !throng_hash(world, &later) && later != saved);
  REQUIRE(!throng_restore_file(world, "données/été.throng", NULL));
  REQUIRE(!throng_hash(world, &restored) && restored == saved);
  throng_world_destroy(world);
}

#ifdef WITH_SCXML
#define INCLUDING(src) "<scxml xmlns:t='urn:throng'><t:include id='Part' src='" src "'/></scxml>"

static bool loads_with(const char *path, const char *state) {
  throng_chart *chart = throng_load_chart(path, &error);
  bool found = chart && throng_find_state(chart, state);
  throng_chart_destroy(chart);
  return found;
}

static void includes_stay_in_their_folder(void) {
  REQUIRE(!put("données/部品/銃.scxml", "<?xml version='1.0' encoding='windows-1252'?>"
                                        "<scxml><state id='Arm\xE9'/></scxml>"));
  REQUIRE(!put("données/top.scxml", INCLUDING("部品/銃.scxml")));
  REQUIRE(loads_with("données/top.scxml", "Part.Armé"));
#ifdef _WIN32
  REQUIRE(loads_with(".\\données\\TOP.scxml", "Part.Armé"));
#endif
  REQUIRE(!put("données/部品/out.scxml", INCLUDING("../top.scxml")));
  REQUIRE(!loads_with("données/部品/out.scxml", "Part") && strstr(error.text, "leads out"));
}
#endif

int main(void) {
  bytes_are_replaced_as_they_are();
  failures_name_their_cause();
  a_world_comes_back();
#ifdef WITH_SCXML
  includes_stay_in_their_folder();
#endif
  return EXIT_SUCCESS;
}

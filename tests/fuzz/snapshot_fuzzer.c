/* An input is a snapshot, an export or a recording, whose frame need not add up. */
#include "playground.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAGIC_AND_VERSION "\x89THRONG\n\1\0\0"
enum { KIND_AT = 12, SIZE_AT = 16, HEADER = 24, CHECKSUM = 8 };
enum { SNAPSHOT = 1, EXPORT, RECORDING };

static void seal(uint8_t *file, uint64_t size) {
  memcpy(file + SIZE_AT, &size, sizeof size);
  uint64_t checksum = XXH3_64bits(file, size - CHECKSUM);
  memcpy(file + size - CHECKSUM, &checksum, CHECKSUM);
}

/* A recording holds whole files, each just after its size. */
static void mend_frames(uint8_t *file, size_t size) {
  if (size < HEADER + CHECKSUM) return;
  for (size_t at = size - HEADER - CHECKSUM; at > HEADER; at--) {
    uint64_t inner = 0;
    if (file[at] != 0x89 || memcmp(file + at, MAGIC_AND_VERSION, KIND_AT) != 0) continue;
    memcpy(&inner, file + at - sizeof inner, sizeof inner);
    if (inner >= HEADER + CHECKSUM && inner <= size - at) seal(file + at, inner);
  }
  seal(file, size);
}

/* As when the recording among the seeds was made: a hit draws a crow, and feeds the first one. */
static void bleed(const throng_call *call) {
  const Playground *ground = call->context;
  throng_message feed = {throng_find_event(throng_population_chart(ground->crows), "feed")};
  for (uint32_t i = 0; !call->passes && i < call->count; i++) {
    (void)throng_call_spawn(call, i, ground->crows, call->slots[i] % 2 ? &feed : NULL);
    (void)throng_call_send(call, i, throng_agent_at(ground->crows, 0), &feed);
  }
}

static int64_t replay(throng_world *world, const uint8_t *file, size_t size,
                      throng_report *report) {
  throng_replay *playing = NULL;
  throng_status status = throng_replay_open(world, file, size, &playing, report);
  while (playing && throng_replay_step(playing) == 1) (void)read_outputs(world);
  throng_replay_close(playing);
  return status;
}

static int64_t load(Playground *ground, const uint8_t *file, size_t size, throng_report *report) {
  switch (size > KIND_AT ? file[KIND_AT] : SNAPSHOT) {
  case EXPORT: return throng_import(ground->units, file, size, NULL, 0, report);
  case RECORDING: return replay(ground->world, file, size, report);
  default: return throng_restore(ground->world, file, size, report);
  }
}

static void compare_with_seed(const uint8_t *file, size_t size) {
  static throng_bytes seed;
  if (!seed.data)
    (void)throng_read_file(THRONG_SOURCE_DIR "/tests/snapshot/version1/world.throng", NULL, &seed,
                           NULL);
  throng_difference difference;
  int forwards = throng_compare(seed.data, seed.size, file, size, &budget_allocator, &difference);
  REQUIRE(forwards == 0 || *difference.text, NULL);
  int backwards = throng_compare(file, size, seed.data, seed.size, &budget_allocator, &difference);
  REQUIRE_UNLESS_SHORT(forwards == backwards, difference.text);
}

static void step(throng_world *world, throng_time dt) {
  throng_status status = throng_step(world, dt);
  REQUIRE_UNLESS_SHORT(status == THRONG_OK || status == THRONG_LIMIT, throng_status_text(status));
  (void)read_outputs(world);
}

static void carry_on(Playground *ground, UnitKind kind, Choices *choices) {
  check_agents(ground->world);
  if (one_in(choices, 2)) step(ground->world, 100 * THRONG_MILLISECOND);
  check_snapshot(ground->world);
  if (one_in(choices, 2)) {
    kind.edited = !kind.edited;
    throng_population_desc desc = describe_units(ground, kind);
    throng_report report;
    throng_status status = throng_reload(ground->units, &desc, &report);
    /* One of the charts uses alive(), which agents with keys cannot. */
    REQUIRE_UNLESS_SHORT(status == THRONG_OK || status == THRONG_BAD_CHART, report.error.text);
  }
  (void)throng_pause(throng_all(ground->units), false);
  step(ground->world, 10 * THRONG_SECOND);
  check_agents(ground->world);
  (void)throng_despawn(throng_all(ground->units));
  step(ground->world, 0);
}

static void try_file(const uint8_t *file, size_t size, Choices choices) {
  UnitKind kind = {one_in(&choices, 4), one_in(&choices, 4), THRONG_WITH_EVERYTHING,
                   .callback = bleed};
  if (one_in(&choices, 8)) kind.features &= ~(1U << choose_below(&choices, 10));
  Playground ground;
  open_playground(&ground, (throng_world_desc){.backlog_limit = one_in(&choices, 4) ? 8 : 0}, kind);
  REQUIRE(throng_spawn(ground.units, 2, NULL) == THRONG_OK, NULL);
  uint64_t before = hash_of(ground.world);
  throng_report report;
  if (load(&ground, file, size, &report) >= 0) {
    carry_on(&ground, kind, &choices);
  } else {
    REQUIRE(*report.error.text, "a refusal needs a cause");
    REQUIRE_UNLESS_SHORT(hash_of(ground.world) == before, report.error.text);
  }
  throng_world_destroy(ground.world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint8_t *file = malloc(size);
  REQUIRE(file, NULL);
  mend_frames(memcpy(file, data, size), size);
  open_budget(WORLD_BUDGET);
  try_file(file, size, choices_for(file, size));
  if (size > KIND_AT && file[KIND_AT] == SNAPSHOT) compare_with_seed(file, size);
  close_budget();
  free(file);
  return 0;
}

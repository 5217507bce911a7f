#include "town.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SAVED_AT = 5, TICKS = 9 };

static void save_on(int ranks, const char *path) {
  Town *town = fill_town(ranks, 1);
  play(town, 0, SAVED_AT);
  if (town) EXPECT(!throng_mpi_save(town->mpi, path));
  close_town(town);
}

static uint64_t hash_after_restore(int ranks, const char *path) {
  Town *town = fill_town(ranks, 1);
  if (town) {
    EXPECT(!throng_mpi_restore(town->mpi, path));
    int64_t surplus = throng_count(throng_all(town->people)) - PEOPLE / ranks;
    EXPECT(surplus > -PEOPLE / 50 && surplus < PEOPLE / 50);
  }
  play(town, SAVED_AT, TICKS);
  return final_hash(town);
}

/* The last rank's disk is full halfway. */
static void fail_to_save(const char *path) {
  Town *town = fill_town(3, 1);
  struct rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  (void)signal(SIGXFSZ, SIG_IGN);
  if (town->rank == 2)
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){(rlim_t)PEOPLE * 16, before.rlim_max});
  throng_status status = throng_mpi_save(town->mpi, path);
  setrlimit(RLIMIT_FSIZE, &before);
  expect_failure(town, status, THRONG_BAD_FILE, "rank 2: error: ");
  close_town(town);
}

static void expect_no_restore(const char *path, throng_status wanted, const char *mentioned) {
  Town *town = open_town(3, 1);
  expect_failure(town, throng_mpi_restore(town->mpi, path), wanted, mentioned);
  close_town(town);
}

static void flip_byte(const char *path, long offset) {
  FILE *file = world_rank() ? NULL : fopen(path, "r+b");
  if (!file) return;
  EXPECT(!fseek(file, offset, offset < 0 ? SEEK_END : SEEK_SET));
  int byte = fgetc(file);
  EXPECT(!fseek(file, -1, SEEK_CUR) && fputc(byte ^ 1, file) >= 0 && !fclose(file));
}

static void test_damage(const char *path) {
  static const struct {
    long offset;
    const char *mentioned;
  } cases[] = {{1, "no checkpoint"}, {8, "later version"}, {16, "damaged"}, {33, "damaged"},
               {100, "damaged"},     {500000, "damaged"},  {-8, "damaged"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    flip_byte(path, cases[i].offset);
    expect_no_restore(path, THRONG_BAD_SNAPSHOT, cases[i].mentioned);
    flip_byte(path, cases[i].offset);
  }
  EXPECT(world_rank() || !truncate(path, 500000));
  expect_no_restore(path, THRONG_BAD_SNAPSHOT, "cut short");
  EXPECT(world_rank() || !remove(path));
  expect_no_restore(path, THRONG_BAD_FILE, path);
}

void test_checkpoints(const char *path) {
  Town *town = fill_town(1, 1);
  play(town, 0, TICKS);
  uint64_t hash = final_hash(town);
  save_on(2, path);
  EXPECT(hash_after_restore(3, path) == hash);
  save_on(3, path);
  fail_to_save(path);
  EXPECT(hash_after_restore(1, path) == hash);
  test_damage(path);
}

/* Whatever goes wrong on one rank, all get its message. A hang ends in the test's timeout. */
#include "town.h"

static void test_the_hosts_error_meets_any_call(void) {
  Town *town = fill_town(3, 1);
  uint64_t hash = 0;
  throng_status status = town->rank == 0   ? throng_mpi_step(town->mpi, TICK)
                         : town->rank == 1 ? throng_mpi_fail(town->mpi, THRONG_BAD_FILE, "no map")
                                           : throng_mpi_hash(town->mpi, &hash);
  expect_failure(town, status, THRONG_BAD_FILE, "rank 1: error: no map");
  if (town->rank) EXPECT(throng_mpi_step(town->mpi, TICK) == THRONG_BAD_FILE);
  close_town(town);
}

static void test_a_rank_that_leaves_early(void) {
  Town *town = fill_town(3, 1);
  throng_status status =
      town->rank == 2 ? throng_mpi_close(town->mpi) : throng_mpi_step(town->mpi, TICK);
  if (town->rank == 2) town->mpi = NULL;
  expect_failure(town, status, THRONG_BAD_ARGUMENT, "different calls");
  close_town(town);
}

static void test_different_arguments(void) {
  Town *town = fill_town(3, 1);
  expect_failure(town, throng_mpi_step(town->mpi, TICK + town->rank / 2), THRONG_BAD_ARGUMENT,
                 "different arguments");
  close_town(town);
  town = fill_town(3, 1);
  expect_failure(town, throng_mpi_move(town->mpi, throng_all(town->people), town->rank + 1),
                 THRONG_BAD_ARGUMENT, "rank 2: error: there is no rank 3");
  close_town(town);
}

static void expect_no_opening(Town *town, throng_status wanted, const char *mentioned) {
  throng_mpi_desc desc = {town->comm, town->world, &town->error};
  expect_failure(town, throng_mpi_open(&desc, &town->mpi), wanted, mentioned);
  close_town(town);
}

static void test_worlds_that_differ(void) {
  expect_no_opening(make_town(3, (throng_world_desc){.seed = world_rank() == 1}, true),
                    THRONG_BAD_ARGUMENT, "seeds");
  expect_no_opening(make_town(3, (throng_world_desc){0}, world_rank() == 1), THRONG_BAD_ARGUMENT,
                    "charts");
  Town *town = make_town(3, (throng_world_desc){0}, true);
  throng_population *plain = NULL;
  EXPECT(town->rank != 2 || !throng_population_create(
                                town->world, &(throng_population_desc){town->charts[1]}, &plain));
  expect_no_opening(town, THRONG_NOT_ENABLED,
                    "rank 2: error: the population of 'crier' needs THRONG_WITH_KEYS");
}

static void test_an_agent_with_no_id(void) {
  Town *town = fill_town(3, 1);
  EXPECT(town->rank != 1 || !throng_spawn(town->criers, 1, NULL));
  expect_failure(town, throng_mpi_spawn(town->mpi, town->people, 5, NULL), THRONG_BAD_AGENT,
                 "rank 1: error: an agent has no id");
  close_town(town);
}

static void test_mail_that_a_move_would_lose(void) {
  Town *town = fill_town(3, 1);
  play(town, 0, 4);
  throng_agent crier = throng_mpi_find(town->mpi, PEOPLE);
  throng_message news = {throng_find_event(town->charts[1], "news"), .origin = throng_key(1)};
  EXPECT(!crier || throng_dispatch(town->criers, crier, &news) == 1);
  expect_failure(town, throng_mpi_move(town->mpi, throng_all(town->criers), 1), THRONG_BUSY,
                 "take a step first");
  close_town(town);
}

static void test_bad_sends_only_fail_themselves(void) {
  Town *town = fill_town(3, 1);
  EXPECT(throng_mpi_send(town->mpi, EVERYONE, &(throng_message){1}) == THRONG_BAD_AGENT);
  EXPECT(throng_mpi_send(town->mpi, 0, &(throng_message){99}) == THRONG_BAD_ID);
  EXPECT(throng_mpi_send(town->mpi, 0, &(throng_message){1, "", 1}) == THRONG_BAD_ARGUMENT);
  EXPECT(!throng_mpi_step(town->mpi, TICK));
  close_town(town);
}

static void test_worlds_that_come_to_differ(void) {
  Town *town = fill_town(3, 1);
  if (town->rank == 1) *(uint32_t *)throng_column_write(town->people, 3, THRONG_U32) = 5;
  expect_failure(town, throng_mpi_step(town->mpi, TICK), THRONG_BAD_ARGUMENT, "shared columns");
  close_town(town);
  town = fill_town(3, 1);
  throng_population_desc other = {town->charts[0], .features = THRONG_WITH_KEYS};
  EXPECT(town->rank != 1 || !throng_reload(town->criers, &other, NULL));
  uint64_t counts[2];
  expect_failure(town, throng_mpi_census(town->mpi, town->criers, counts, 2), THRONG_BAD_ARGUMENT,
                 "charts");
  close_town(town);
}

static void test_a_handle_in_a_column(void) {
  Town *town = fill_town(3, 1);
  throng_agent own = throng_agent_at(town->people, 0);
  EXPECT(throng_mpi_send(town->mpi, 0, &(throng_message){1, .origin = own}) == THRONG_BAD_AGENT);
  EXPECT(town->rank != 2 || !throng_set(town->people, own, 1, &own, sizeof own));
  expect_failure(town, throng_mpi_hash(town->mpi, &(uint64_t){0}), THRONG_BAD_AGENT,
                 "'friend' holds a handle");
  close_town(town);
}

void test_failures(void) {
  test_worlds_that_come_to_differ();
  test_a_handle_in_a_column();
  test_the_hosts_error_meets_any_call();
  test_a_rank_that_leaves_early();
  test_different_arguments();
  test_worlds_that_differ();
  test_an_agent_with_no_id();
  test_mail_that_a_move_would_lose();
  test_bad_sends_only_fail_themselves();
}

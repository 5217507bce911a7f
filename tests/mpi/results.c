/* The results depend neither on the number of ranks nor on where agents are. */
#include "town.h"

enum { TICKS = 12 };

static uint64_t hash_on(int ranks, uint32_t threads, uint32_t ticks) {
  Town *town = fill_town(ranks, threads);
  play(town, 0, ticks);
  return final_hash(town);
}

static uint64_t hash_with_moves(void) {
  Town *town = fill_town(3, 1);
  for (uint32_t tick = 0; tick < TICKS; tick++) {
    throng_selection telling = throng_in(throng_all(town->people), 2);
    EXPECT(!throng_mpi_move(town->mpi, tick ? telling : throng_range(town->people, 5, 99),
                            (town->rank + (int)tick + 1) % 3));
    EXPECT(!throng_mpi_move(town->mpi, throng_all(town->criers), (int)tick % 3));
    EXPECT(throng_count(throng_all(town->criers)) == (town->rank == (int)tick % 3 ? CRIERS : 0));
    play(town, tick, tick + 1);
  }
  return final_hash(town);
}

static throng_agent plain_agent(const Town *plain, uint64_t id) {
  return id < PEOPLE ? throng_agent_at(plain->people, (uint32_t)id)
                     : throng_agent_at(plain->criers, (uint32_t)(id - PEOPLE));
}

/* The same town in one ordinary world, with handles and no keys. */
static Town *play_plain_town(void) {
  Town *plain = make_town(3, (throng_world_desc){0}, false);
  EXPECT(!throng_spawn(plain->people, PEOPLE, NULL) && !throng_spawn(plain->criers, CRIERS, NULL));
  for (uint32_t id = 0; id < PEOPLE; id++) {
    ((throng_agent *)throng_column_write(plain->people, 1, THRONG_AGENT))[id] =
        plain_agent(plain, friend_of(id));
    ((uint32_t *)throng_column_write(plain->people, 2, THRONG_U32))[id] = id;
  }
  for (int tick = 0; tick < TICKS; tick++) EXPECT(!throng_step(plain->world, TICK));
  return plain;
}

static uint32_t trail_of(const Town *town, throng_agent agent) {
  uint32_t trail = 0;
  EXPECT(!throng_get(throng_population_of(town->world, agent), agent, 2, &trail, sizeof trail));
  return trail;
}

static void test_order_is_that_of_one_world(void) {
  Town *plain = play_plain_town(), *town = make_town(3, (throng_world_desc){0}, false);
  EXPECT(!throng_mpi_open(&(throng_mpi_desc){town->comm, town->world}, &town->mpi));
  give_friends(town);
  for (int tick = 0; tick < TICKS; tick++) EXPECT(!throng_mpi_step(town->mpi, TICK));
  int64_t found = 0;
  for (uint64_t id = 0; id < EVERYONE; id++) {
    throng_agent agent = throng_mpi_find(town->mpi, id);
    found += agent != 0;
    EXPECT(!agent || trail_of(town, agent) == trail_of(plain, plain_agent(plain, id)));
  }
  EXPECT(found > PEOPLE / 3 && found < PEOPLE / 3 + CRIERS);
  EXPECT(trail_of(plain, plain_agent(plain, PEOPLE)) &&
         throng_mpi_traffic(town->mpi).crossing > PEOPLE / 3);
  uint64_t counts[2];
  EXPECT(!throng_mpi_census(town->mpi, town->people, counts, 2));
  EXPECT(counts[1] == (uint64_t)throng_count(throng_in(throng_all(plain->people), 2)) &&
         counts[0] + counts[1] == PEOPLE);
  close_town(town);
  close_town(plain);
}

static void test_the_hosts_messages_go_by_origin_and_its_symbols_spread(void) {
  Town *town = fill_town(3, 1);
  uint32_t word = (uint32_t)town->rank;
  throng_message thanks = {throng_find_event(town->charts[0], "thanks"), &word, sizeof word,
                           .origin = throng_key(9 - word)};
  EXPECT(!throng_mpi_send(town->mpi, 0, &thanks));
  EXPECT(town->rank != 1 || !throng_intern(town->world, "a rumour", NULL));
  EXPECT(!throng_mpi_move(town->mpi, throng_range(town->people, 0, 1), 2));
  EXPECT(!throng_mpi_step(town->mpi, 0));
  EXPECT(town->rank != 2 || trail_of(town, throng_mpi_find(town->mpi, 0)) == (3 * 31 + 2) * 31 + 1);
  EXPECT(throng_symbol_text(town->world, throng_symbol_of("a rumour")));
  close_town(town);
}

void test_results(void) {
  test_the_hosts_messages_go_by_origin_and_its_symbols_spread();
  uint64_t hash = hash_on(1, 1, TICKS);
  EXPECT(hash_on(2, 2, TICKS) == hash);
  EXPECT(hash_on(3, 1, TICKS) == hash);
  EXPECT(hash_with_moves() == hash);
  EXPECT(hash_on(3, 1, TICKS - 1) != hash);
  test_order_is_that_of_one_world();
}

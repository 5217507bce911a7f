/* Two populations that gossip. Each agent folds what it hears into `trail`, so order shows. */
#ifndef MPI_TOWN_H
#define MPI_TOWN_H

#include <throng/mpi.h>

enum { PEOPLE = 40000, CRIERS = 7, EVERYONE = PEOPLE + CRIERS, TICK = 100000 };

typedef struct {
  MPI_Comm comm;
  int rank, ranks;
  throng_chart *charts[2];
  throng_world *world;
  throng_population *people, *criers;
  throng_error error;
  throng_mpi *mpi;
} Town;

/* Ends the whole job unless it holds. */
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
void expect(bool holds, const char *what, const char *file, int line);
void expect_failure(const Town *town, throng_status got, throng_status wanted,
                    const char *mentioned);

int world_rank(void);

/* Each is on the first `ranks` of the job, and null on the others. Only the last has agents. */
Town *make_town(int ranks, throng_world_desc desc, bool by_chance);
Town *open_town(int ranks, uint32_t threads);
Town *fill_town(int ranks, uint32_t threads);
void close_town(Town *town); /* it may be null */

uint64_t friend_of(uint64_t id);
void give_friends(Town *town);

/* The steps from `first` up to `end`, with the host's messages. */
void play(Town *town, uint32_t first, uint32_t end);

/* That of the first rank, on every rank of the job. It closes the town. */
uint64_t final_hash(Town *town);

void test_results(void);
void test_checkpoints(const char *path);
void test_failures(void);

#endif

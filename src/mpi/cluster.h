/* What each rank knows. */
#ifndef THRONG_MPI_CLUSTER_H
#define THRONG_MPI_CLUSTER_H

#include <throng/mpi.h>

/* Agents with adjacent ids, in adjacent slots. */
typedef struct {
  uint64_t first;
  uint32_t count, slot;
  uint32_t rank, population;
} Run;

/* Data between ranks is in whole words, which keeps it aligned, and MPI's counts 8 times as wide.
 */
typedef struct {
  uint64_t *items;
  size_t count, capacity;
} Words;

static inline size_t words_for(size_t bytes) {
  return (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

struct throng_mpi {
  MPI_Comm comm;
  int rank, ranks;
  throng_world *world;
  throng_population **populations;
  uint32_t population_count;

  throng_status status;
  bool agreed; /* all ranks know of the failure */
  throng_error failure, *error;

  uint64_t next_id;
  Run *runs; /* of all ranks, by id */
  size_t run_count;

  Words *outboxes; /* by rank; between calls they hold the host's messages */
  Words inbox, spare;
  int *counts, *offsets; /* by rank */
  MPI_Request *requests;
  throng_mpi_stats stats;
};

/* agreement.c. A rank never leaves a call alone: it notes its failure and goes on to the next
   agreement. Every other use of MPI comes right after one that held, so no rank is left waiting. */
typedef enum {
  TO_OPEN,
  TO_CLOSE,
  TO_SPAWN,
  TO_STEP,
  TO_COUNT,
  TO_HASH,
  TO_MOVE,
  TO_SAVE,
  TO_RESTORE,
  TO_GO_ON
} Purpose;

/* Each returns whether this rank is still sound. The first failure is kept. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
bool tg_mpi_check(throng_mpi *mpi, throng_status status, const char *format, ...);
bool tg_mpi_check_memory(throng_mpi *mpi, const void *memory);
bool tg_mpi_check_report(throng_mpi *mpi, int64_t result, const char *doing,
                         const throng_report *report);

/* Why agents could not be exported. */
static inline const char *tg_mpi_reason(throng_status status) {
  return status == THRONG_BUSY ? "a dispatch or despawn has left messages, so take a step first"
                               : throng_status_text(status);
}

/* True if no rank has failed, and all have the same purpose and argument. */
bool tg_mpi_agree(throng_mpi *mpi, Purpose purpose, uint64_t argument);

static inline bool all_are_sound(throng_mpi *mpi) { return tg_mpi_agree(mpi, TO_GO_ON, 0); }

static inline throng_status conclude(throng_mpi *mpi) {
  all_are_sound(mpi);
  return mpi->status;
}

/* cluster.c. Both note a failure. */
void *tg_mpi_allocate(throng_mpi *mpi, size_t count, size_t size); /* zeroed */
uint32_t tg_mpi_population_index(throng_mpi *mpi, const throng_population *population);

/* directory.c */
bool tg_mpi_share_directory(throng_mpi *mpi);
const Run *tg_mpi_run_of(const throng_mpi *mpi, uint64_t id); /* null if no agent has that id */
throng_agent tg_mpi_agent_in(const throng_mpi *mpi, const Run *run, uint64_t id);

/* exchange.c. Room is null if memory ran out, which is noted. */
uint64_t *tg_mpi_room(throng_mpi *mpi, Words *words, size_t count);
bool tg_mpi_exchange(throng_mpi *mpi); /* from all outboxes to the inboxes, by rank */

/* mail.c: how a call begins that must find the host's messages delivered. */
bool tg_mpi_begin(throng_mpi *mpi, Purpose purpose, uint64_t argument);

/* The part of `total` that comes before that rank's. */
static inline uint64_t share_before(uint64_t total, int rank, int ranks) {
  return total / (uint64_t)ranks * (uint64_t)rank +
         total % (uint64_t)ranks * (uint64_t)rank / (uint64_t)ranks;
}

/* totals.c: chains values into one number. */
uint64_t tg_mpi_mix(uint64_t hash, uint64_t value);

#endif

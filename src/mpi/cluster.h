/* What each rank knows. */
#ifndef THRONG_MPI_CLUSTER_H
#define THRONG_MPI_CLUSTER_H

#include <throng/mpi.h>

/* Agents with adjacent ids and evenly spaced handles, so that finding one reads no memory of its
   own. */
typedef struct {
  uint64_t first;
  throng_agent handle; /* of the first */
  uint64_t spacing;
  uint32_t count, rank;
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

/* A population, and the chart that it was last seen with. */
typedef struct {
  throng_population *population;
  const throng_chart *chart;
  uint64_t chart_hash;
} Member;

struct throng_mpi {
  MPI_Comm comm;
  int rank, ranks;
  throng_world *world;
  Member *members;
  uint32_t population_count;
  size_t shared_symbols; /* how many of the world's all ranks have */

  throng_status status;
  bool agreed; /* all ranks know of the failure */
  throng_error failure, *error;

  uint64_t next_id;
  Run *runs; /* of all ranks, by id */
  size_t run_count;

  Words unsent;    /* the host's messages */
  bool any_unsent; /* on any rank, when this call began */
  Words *outboxes; /* by rank */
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

typedef struct {
  Purpose purpose;
  uint64_t argument, world_hash;
  bool has_symbols, has_unsent; /* these need not agree, and come back true if any rank's is */
} Proposal;

/* True if no rank has failed, and all propose the same. */
bool tg_mpi_agree(throng_mpi *mpi, Proposal *proposal);

static inline bool all_are_sound(throng_mpi *mpi) {
  return tg_mpi_agree(mpi, &(Proposal){TO_GO_ON});
}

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

/* Every rank made the same populations in the same order, so a handle names one on any of them. */
static inline throng_population *population_of(const throng_mpi *mpi, const Run *run) {
  return throng_population_of(mpi->world, run->handle);
}

/* exchange.c. Room is null if memory ran out, which is noted. */
uint64_t *tg_mpi_room(throng_mpi *mpi, Words *words, size_t count);
bool tg_mpi_exchange(throng_mpi *mpi); /* from all outboxes to the inboxes, by rank */

/* Room for at least one byte, with the rest of its last word zeroed, since all of it is sent. */
static inline void *padded_room(throng_mpi *mpi, Words *words, size_t size) {
  uint64_t *room = tg_mpi_room(mpi, words, words_for(size));
  if (room) room[words_for(size) - 1] = 0;
  return room;
}

/* mail.c */
bool tg_mpi_deliver_unsent(throng_mpi *mpi);

/* worlds.c. Each call begins with the first: it agrees, and sees that the worlds are alike in all
   but their agents. */
bool tg_mpi_begin(throng_mpi *mpi, Purpose purpose, uint64_t argument);
void tg_mpi_check_references(throng_mpi *mpi); /* that no column holds a handle */

static inline bool is_handle(throng_agent value) { return value && throng_key_number(value) < 0; }

/* The part of `total` that comes before that rank's. */
static inline uint64_t share_before(uint64_t total, int rank, int ranks) {
  return total / (uint64_t)ranks * (uint64_t)rank +
         total % (uint64_t)ranks * (uint64_t)rank / (uint64_t)ranks;
}

/* totals.c: chains values into one number. */
uint64_t tg_mpi_mix(uint64_t hash, uint64_t value);

#endif

/* Opening and closing. */
#include "mpi/cluster.h"

#include <stdlib.h>

void *tg_mpi_allocate(throng_mpi *mpi, size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  tg_mpi_check_memory(mpi, memory);
  return memory;
}

uint32_t tg_mpi_population_index(throng_mpi *mpi, const throng_population *population) {
  for (uint32_t index = 0; index < mpi->population_count; index++)
    if (mpi->members[index].population == population) return index;
  tg_mpi_check(mpi, THRONG_BAD_ARGUMENT, "the population was not in the world at throng_mpi_open");
  return 0;
}

static void check_population(throng_mpi *mpi, throng_population *population) {
  const char *name = throng_chart_about(throng_population_chart(population))->name;
  throng_status status = throng_give_keys(throng_range(population, 0, 0), 0);
  tg_mpi_check(mpi, status, "the population of '%.200s' %s", name,
               status == THRONG_BAD_CHART
                   ? "uses alive() or despawns others, which one rank cannot answer for another"
               : status == THRONG_NOT_ENABLED ? "needs THRONG_WITH_KEYS"
                                              : "is busy");
  if (throng_count(throng_all(population)))
    tg_mpi_check(mpi, THRONG_BAD_ARGUMENT, "the population of '%.200s' has agents already", name);
}

static void take_populations(throng_mpi *mpi) {
  size_t count = 0;
  for (throng_population *each = NULL; (each = throng_next_population(mpi->world, each));) count++;
  mpi->members = tg_mpi_allocate(mpi, count, sizeof *mpi->members);
  for (throng_population *each = NULL;
       !mpi->status && (each = throng_next_population(mpi->world, each));) {
    check_population(mpi, each);
    mpi->members[mpi->population_count++].population = each;
  }
}

/* An empty world's hash has its seed. */
static bool start_alike(throng_mpi *mpi) {
  uint64_t hash = 0;
  tg_mpi_check(mpi, throng_hash(mpi->world, &hash), "the world is null or busy, or memory ran out");
  return tg_mpi_begin(mpi, TO_OPEN, hash);
}

static void release(throng_mpi *mpi) {
  for (int rank = 0; mpi->outboxes && rank < mpi->ranks; rank++) free(mpi->outboxes[rank].items);
  void *blocks[] = {mpi->members,  mpi->unsent.items, mpi->runs,
                    mpi->outboxes, mpi->inbox.items,  mpi->spare.items,
                    mpi->counts,   mpi->offsets,      mpi->requests};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
  MPI_Comm_free(&mpi->comm);
}

/* Nothing can be agreed on once the transport fails, so MPI then ends the job in its own way. */
static void join(throng_mpi *mpi, MPI_Comm communicator) {
  MPI_Comm_dup(communicator, &mpi->comm);
  MPI_Comm_set_errhandler(mpi->comm, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_rank(mpi->comm, &mpi->rank);
  MPI_Comm_size(mpi->comm, &mpi->ranks);
  size_t ranks = (size_t)mpi->ranks;
  mpi->outboxes = tg_mpi_allocate(mpi, ranks, sizeof *mpi->outboxes);
  mpi->counts = tg_mpi_allocate(mpi, ranks, sizeof *mpi->counts);
  mpi->offsets = tg_mpi_allocate(mpi, ranks, sizeof *mpi->offsets);
  mpi->requests = tg_mpi_allocate(mpi, 2 * ranks, sizeof(MPI_Request));
}

static bool can_join(const throng_mpi_desc *desc) {
  int started = 0;
  MPI_Initialized(&started);
  bool able = started && desc->communicator && desc->communicator != MPI_COMM_NULL;
  if (desc->error) *desc->error = (throng_error){0};
  if (!able)
    throng_set_error(desc->error, THRONG_PROBLEM_STRUCTURE, (throng_location){0},
                     "throng_mpi_open needs MPI_Init and a communicator");
  return able;
}

throng_status throng_mpi_open(const throng_mpi_desc *desc, throng_mpi **mpi) {
  if (!desc || !can_join(desc)) return THRONG_BAD_ARGUMENT;
  throng_mpi draft = {.world = desc->world, .error = desc->error};
  join(&draft, desc->communicator);
  tg_mpi_check(&draft, mpi ? THRONG_OK : THRONG_BAD_ARGUMENT, "the place for the result is null");
  take_populations(&draft);
  throng_mpi *made = tg_mpi_allocate(&draft, 1, sizeof draft);
  if (start_alike(&draft) && made && mpi) {
    *made = draft;
    *mpi = made;
    return THRONG_OK;
  }
  release(&draft);
  free(made);
  return draft.status;
}

throng_status throng_mpi_close(throng_mpi *mpi) {
  if (!mpi) return THRONG_OK;
  tg_mpi_agree(mpi, &(Proposal){TO_CLOSE});
  throng_status status = mpi->status;
  release(mpi);
  free(mpi);
  return status;
}

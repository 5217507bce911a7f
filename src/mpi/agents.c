/* Spawning agents, and moving them between ranks. */
#include "mpi/cluster.h"

#include <stdlib.h>
#include <string.h>

static void spawn_own(throng_mpi *mpi, throng_population *population, throng_id_range own) {
  throng_agent *agents =
      own.count > UINT32_MAX ? NULL : tg_mpi_allocate(mpi, (size_t)own.count, sizeof *agents);
  throng_status status =
      agents ? throng_spawn(population, (size_t)own.count, agents) : THRONG_LIMIT;
  if (!status)
    status = throng_give_keys(throng_these(population, agents, (size_t)own.count), own.first);
  tg_mpi_check(mpi, status, "cannot spawn its %llu agents: %s", (unsigned long long)own.count,
               throng_status_text(status));
  free(agents);
}

throng_status throng_mpi_spawn(throng_mpi *mpi, throng_population *population, uint64_t count,
                               throng_id_range *own) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  if (!tg_mpi_begin(mpi, TO_SPAWN, tg_mpi_mix(tg_mpi_population_index(mpi, population), count)))
    return mpi->status;
  uint64_t before = share_before(count, mpi->rank, mpi->ranks);
  throng_id_range share = {mpi->next_id + before,
                           share_before(count, mpi->rank + 1, mpi->ranks) - before};
  spawn_own(mpi, population, share);
  mpi->next_id += count;
  if (tg_mpi_share_directory(mpi) && own) *own = share;
  return mpi->status;
}

/* An export on its way. */
typedef struct {
  uint64_t population, size;
  uint64_t bytes[];
} Parcel;

static void check_move(throng_mpi *mpi, throng_status status) {
  tg_mpi_check(mpi, status, "cannot move its agents: %s", tg_mpi_reason(status));
}

static void pack(throng_mpi *mpi, throng_selection agents, uint32_t population, int rank) {
  throng_bytes bytes = {0};
  throng_status status = throng_export(agents, &bytes);
  Parcel *parcel =
      status ? NULL : padded_room(mpi, &mpi->outboxes[rank], sizeof *parcel + bytes.size);
  if (parcel) {
    *parcel = (Parcel){population, bytes.size};
    memcpy(parcel->bytes, bytes.data, bytes.size);
    status = throng_evict(agents);
  }
  check_move(mpi, status);
  throng_bytes_release(&bytes);
}

static void unpack(throng_mpi *mpi) {
  for (size_t word = 0; word < mpi->inbox.count && !mpi->status;) {
    const Parcel *parcel = (const Parcel *)(mpi->inbox.items + word);
    throng_report report;
    int64_t result = throng_import(mpi->members[parcel->population].population, parcel->bytes,
                                   (size_t)parcel->size, NULL, 0, &report);
    tg_mpi_check_report(mpi, result, "cannot take in agents", &report);
    word += words_for(sizeof *parcel + (size_t)parcel->size);
  }
}

throng_status throng_mpi_move(throng_mpi *mpi, throng_selection agents, int rank) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  uint32_t population = tg_mpi_population_index(mpi, agents.population);
  if (rank < 0 || rank >= mpi->ranks)
    tg_mpi_check(mpi, THRONG_BAD_ARGUMENT, "there is no rank %d to move agents to", rank);
  if (!tg_mpi_begin(mpi, TO_MOVE, 0)) return mpi->status;
  tg_mpi_check_references(mpi);
  /* Moving none fails as moving some would, so the number of ranks makes no difference. */
  check_move(mpi, throng_evict(throng_range(agents.population, 0, 0)));
  if (rank != mpi->rank && throng_count(agents)) pack(mpi, agents, population, rank);
  if (tg_mpi_exchange(mpi)) unpack(mpi);
  tg_mpi_share_directory(mpi);
  return mpi->status;
}

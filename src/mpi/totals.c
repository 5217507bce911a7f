/* Counts and hashes over all ranks. */
#include "mpi/cluster.h"

#include <inttypes.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include XXHASH_H

uint64_t tg_mpi_mix(uint64_t hash, uint64_t value) {
  const uint64_t both[] = {hash, value};
  return XXH3_64bits(both, sizeof both);
}

throng_status throng_mpi_census(throng_mpi *mpi, const throng_population *population,
                                uint64_t *counts, size_t capacity) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  uint32_t index = tg_mpi_population_index(mpi, population);
  uint32_t states =
      mpi->status ? 0 : throng_chart_about(throng_population_chart(population))->states;
  if (!counts || capacity < states)
    tg_mpi_check(mpi, THRONG_BAD_ARGUMENT, "a census needs room for %" PRIu32 " states", states);
  uint32_t *own = tg_mpi_allocate(mpi, states, sizeof *own);
  if (tg_mpi_begin(mpi, TO_COUNT, index) && counts && own) {
    throng_census(population, own, states);
    for (uint32_t i = 0; i < states; i++) counts[i] = own[i];
    MPI_Allreduce(MPI_IN_PLACE, counts, (int)states, MPI_UINT64_T, MPI_SUM, mpi->comm);
  }
  free(own);
  return mpi->status;
}

throng_status throng_mpi_hash(throng_mpi *mpi, uint64_t *hash) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  if (!hash) return throng_mpi_fail(mpi, THRONG_BAD_ARGUMENT, "the place for the hash is null");
  if (!tg_mpi_begin(mpi, TO_HASH, 0)) return mpi->status;
  tg_mpi_check_references(mpi);
  *hash = tg_mpi_mix((uint64_t)throng_world_time(mpi->world), mpi->next_id);
  for (uint32_t i = 0; i < mpi->population_count; i++) {
    uint64_t sum = 0;
    throng_status status = throng_hash_agents(throng_all(mpi->members[i].population), &sum);
    tg_mpi_check(mpi, status, "cannot hash the agents: %s", throng_status_text(status));
    if (!all_are_sound(mpi)) break;
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_UINT64_T, MPI_SUM, mpi->comm);
    *hash = tg_mpi_mix(*hash, sum);
  }
  return mpi->status;
}

/* Where each agent is. Every rank has the whole directory, which is short while ids stay together.
 */
#include "mpi/cluster.h"

#include <limits.h>
#include <stdlib.h>

enum { RUN_WORDS = sizeof(Run) / sizeof(uint64_t) };

static bool extend(Run *run, uint64_t id, throng_agent agent) {
  if (!run || run->first + run->count != id) return false;
  if (run->count == 1) run->spacing = agent - run->handle;
  if (run->handle + run->count * run->spacing != agent) return false;
  run->count++;
  return true;
}

static void list_runs(throng_mpi *mpi, const throng_population *population, Words *runs) {
  Run *run = NULL;
  for (uint32_t slot = 0, end = throng_slot_count(population); slot < end && !mpi->status; slot++) {
    throng_agent agent = throng_agent_at(population, slot);
    int64_t id = throng_key_number(throng_key_of(population, agent));
    if (!agent) continue;
    if (id < 0)
      tg_mpi_check(mpi, THRONG_BAD_AGENT, "an agent has no id: spawn with throng_mpi_spawn");
    else if (!extend(run, (uint64_t)id, agent) &&
             (run = (Run *)tg_mpi_room(mpi, runs, RUN_WORDS)) != NULL)
      *run = (Run){(uint64_t)id, agent, 0, 1, (uint32_t)mpi->rank};
  }
}

static bool gather_runs(throng_mpi *mpi, const Words *own) {
  int count = own->count > INT_MAX ? INT_MAX : (int)own->count;
  MPI_Allgather(&count, 1, MPI_INT, mpi->counts, 1, MPI_INT, mpi->comm);
  size_t total = 0;
  for (int rank = 0; rank < mpi->ranks; total += (size_t)mpi->counts[rank++])
    mpi->offsets[rank] = (int)total;
  if (total >= INT_MAX) tg_mpi_check(mpi, THRONG_LIMIT, "the agents' ids are too scattered");
  free(mpi->runs);
  mpi->run_count = 0;
  mpi->runs = tg_mpi_allocate(mpi, total / RUN_WORDS, sizeof(Run));
  if (!all_are_sound(mpi)) return false;
  MPI_Allgatherv(own->items, count, MPI_UINT64_T, mpi->runs, mpi->counts, mpi->offsets,
                 MPI_UINT64_T, mpi->comm);
  mpi->run_count = total / RUN_WORDS;
  return true;
}

static int by_id(const void *a, const void *b) {
  uint64_t x = ((const Run *)a)->first, y = ((const Run *)b)->first;
  return (x > y) - (x < y);
}

bool tg_mpi_share_directory(throng_mpi *mpi) {
  mpi->spare.count = 0;
  for (uint32_t i = 0; i < mpi->population_count; i++)
    list_runs(mpi, mpi->members[i].population, &mpi->spare);
  if (!all_are_sound(mpi) || !gather_runs(mpi, &mpi->spare)) return false;
  qsort(mpi->runs, mpi->run_count, sizeof(Run), by_id);
  for (size_t i = 0; i < mpi->run_count; i++) {
    uint64_t end = i + 1 < mpi->run_count ? mpi->runs[i + 1].first : mpi->next_id;
    if (mpi->runs[i].first + mpi->runs[i].count > end)
      tg_mpi_check(mpi, THRONG_BAD_AGENT, "two agents have one id, or one has an id not yet given");
  }
  return all_are_sound(mpi);
}

/* It has no branch that depends on the id, as those of far contacts are random. */
const Run *tg_mpi_run_of(const throng_mpi *mpi, uint64_t id) {
  const Run *run = mpi->runs;
  for (size_t count = mpi->run_count; count > 1; count -= count / 2)
    run += run[count / 2].first <= id ? count / 2 : 0;
  return mpi->run_count && id - run->first < run->count ? run : NULL;
}

throng_agent throng_mpi_find(const throng_mpi *mpi, uint64_t id) {
  const Run *run = mpi ? tg_mpi_run_of(mpi, id) : NULL;
  if (!run || run->rank != (uint32_t)mpi->rank) return 0;
  throng_agent agent = run->handle + (id - run->first) * run->spacing;
  return throng_agent_at(population_of(mpi, run), throng_slot_of(agent)) == agent ? agent : 0;
}

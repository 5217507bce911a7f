/* Words from every rank to every other. */
#include "mpi/cluster.h"

#include <limits.h>
#include <stdlib.h>

uint64_t *tg_mpi_room(throng_mpi *mpi, Words *words, size_t count) {
  if (count > words->capacity - words->count || !words->items) {
    size_t capacity = 2 * words->capacity + count + 1;
    uint64_t *items = realloc(words->items, capacity * sizeof *items);
    if (!tg_mpi_check_memory(mpi, items) && !items) return NULL;
    *words = (Words){items, words->count, capacity};
  }
  words->count += count;
  return words->items + words->count - count;
}

/* Each outbox is sent from where it lies, and only ranks that have something to say meet. */
static void transfer(throng_mpi *mpi, const int *incoming) {
  int pending = 0;
  uint64_t *next = mpi->inbox.items;
  for (int rank = 0; rank < mpi->ranks; next += incoming[rank++])
    if (incoming[rank])
      MPI_Irecv(next, incoming[rank], MPI_UINT64_T, rank, 0, mpi->comm, &mpi->requests[pending++]);
  for (int rank = 0; rank < mpi->ranks; rank++) {
    Words *outbox = &mpi->outboxes[rank];
    if (outbox->count)
      MPI_Isend(outbox->items, (int)outbox->count, MPI_UINT64_T, rank, 0, mpi->comm,
                &mpi->requests[pending++]);
    outbox->count = 0;
  }
  MPI_Waitall(pending, mpi->requests, MPI_STATUSES_IGNORE);
}

bool tg_mpi_exchange(throng_mpi *mpi) {
  for (int rank = 0; rank < mpi->ranks; rank++) {
    if (mpi->outboxes[rank].count > INT_MAX)
      tg_mpi_check(mpi, THRONG_LIMIT, "more than 16 GiB are to go to rank %d at once", rank);
    mpi->counts[rank] = (int)mpi->outboxes[rank].count;
  }
  if (!all_are_sound(mpi)) return false;
  MPI_Alltoall(MPI_IN_PLACE, 1, MPI_INT, mpi->counts, 1, MPI_INT, mpi->comm);
  size_t total = mpi->inbox.count = 0;
  for (int rank = 0; rank < mpi->ranks; rank++) total += (size_t)mpi->counts[rank];
  tg_mpi_room(mpi, &mpi->inbox, total);
  if (!all_are_sound(mpi)) return false;
  transfer(mpi, mpi->counts);
  return true;
}

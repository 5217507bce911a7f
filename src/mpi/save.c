/* Writing a checkpoint: beside the last one, which it replaces once every rank's part is on disk.
 */
#include "mpi/checkpoint.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Small pieces share out evenly over any number of ranks, and large ones are quicker. */
static uint32_t slots_in_a_piece(const throng_population *population) {
  enum { PIECES = 64, FEWEST = 64, MOST = 1 << 18 };
  uint32_t slots = throng_slot_count(population) / PIECES;
  return slots < FEWEST ? FEWEST : slots > MOST ? MOST : slots;
}

/* Each rank writes one piece, which may be empty, and all list them. */
static bool write_round(Checkpoint *c, Piece own, const void *bytes) {
  throng_mpi *mpi = c->mpi;
  Piece *round = (Piece *)tg_mpi_room(mpi, &c->pieces, (size_t)mpi->ranks * PIECE_WORDS);
  if (!all_are_sound(mpi)) return false;
  MPI_Allgather(&own, PIECE_WORDS, MPI_UINT64_T, round, PIECE_WORDS, MPI_UINT64_T, mpi->comm);
  size_t kept = 0;
  for (int rank = 0; rank < mpi->ranks; rank++) {
    Piece piece = round[rank];
    piece.offset = c->head.list_offset;
    c->head.list_offset += piece.size;
    if (rank == mpi->rank) tg_mpi_write(c, piece.offset, bytes, (size_t)piece.size);
    if (piece.size) round[kept++] = piece;
  }
  c->head.piece_count += kept;
  c->pieces.count = (size_t)c->head.piece_count * PIECE_WORDS;
  return true;
}

static void check_export(throng_mpi *mpi, throng_status status) {
  tg_mpi_check(mpi, status, "cannot save its agents: %s", tg_mpi_reason(status));
}

/* Every rank makes one, to learn whether it holds messages that no export would. */
static void write_empty_world(Checkpoint *c) {
  throng_bytes bytes = {0};
  check_export(c->mpi, throng_save_empty(c->mpi->world, &bytes));
  write_round(c, (Piece){.size = c->mpi->rank ? 0 : bytes.size}, bytes.data);
  throng_bytes_release(&bytes);
}

static bool write_agents(Checkpoint *c, uint32_t index, uint32_t round) {
  throng_population *population = c->mpi->members[index].population;
  uint32_t width = slots_in_a_piece(population), first = 0;
  uint64_t start = (uint64_t)round * width, slots = throng_slot_count(population);
  uint64_t count = start > slots ? 0 : slots - start < width ? slots - start : width;
  throng_selection agents = throng_range(population, count ? (uint32_t)start : 0, (uint32_t)count);
  int64_t found = throng_list(agents, &first, 1);
  throng_bytes bytes = {0};
  if (found) check_export(c->mpi, throng_export(agents, &bytes));
  int64_t id = throng_key_number(throng_key_of(population, throng_agent_at(population, first)));
  bool sound =
      write_round(c, (Piece){0, bytes.size, index, (uint64_t)id, (uint64_t)found}, bytes.data);
  throng_bytes_release(&bytes);
  return sound;
}

static void write_population(Checkpoint *c, uint32_t index) {
  const throng_population *population = c->mpi->members[index].population;
  uint32_t rounds = throng_slot_count(population) / slots_in_a_piece(population) + 1;
  if (!all_are_sound(c->mpi)) return;
  MPI_Allreduce(MPI_IN_PLACE, &rounds, 1, MPI_UINT32_T, MPI_MAX, c->mpi->comm);
  for (uint32_t round = 0; round < rounds && write_agents(c, index, round);) round++;
}

static void write_file(Checkpoint *c, const char *draft) {
  throng_mpi *mpi = c->mpi;
  if (!mpi->rank && tg_mpi_open_file(c, draft, MPI_MODE_WRONLY | MPI_MODE_CREATE))
    tg_mpi_check_io(c, MPI_File_set_size(c->file, 0));
  if (!all_are_sound(mpi)) return;
  if (mpi->rank) tg_mpi_open_file(c, draft, MPI_MODE_WRONLY);
  write_empty_world(c);
  for (uint32_t i = 0; i < mpi->population_count; i++) write_population(c, i);
  c->head.check = tg_mpi_checksum(c);
  if (!mpi->rank && tg_mpi_write(c, 0, &c->head, sizeof c->head))
    tg_mpi_write(c, c->head.list_offset, c->pieces.items, c->pieces.count * sizeof(uint64_t));
  if (!mpi->status) tg_mpi_check_io(c, MPI_File_sync(c->file));
}

throng_status throng_mpi_save(throng_mpi *mpi, const char *path) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  if (!path) return throng_mpi_fail(mpi, THRONG_BAD_ARGUMENT, "the path is null");
  size_t size = strlen(path) + sizeof ".part";
  char *draft = tg_mpi_allocate(mpi, size, 1);
  if (draft) (void)snprintf(draft, size, "%s.part", path);
  if (tg_mpi_begin(mpi, TO_SAVE, throng_symbol_of(path)) && tg_mpi_deliver_unsent(mpi)) {
    tg_mpi_check_references(mpi);
    Checkpoint c = {mpi,
                    path,
                    MPI_FILE_NULL,
                    {CHECKPOINT_MAGIC, CHECKPOINT_VERSION, mpi->next_id, sizeof(Head)}};
    write_file(&c, draft);
    tg_mpi_close_file(&c);
    free(c.pieces.items);
    if (all_are_sound(mpi) && !mpi->rank && rename(draft, path) != 0)
      tg_mpi_check(mpi, THRONG_BAD_FILE, "%.500s: %s", path, strerror(errno));
    if (conclude(mpi) && !mpi->rank) (void)remove(draft);
  }
  free(draft);
  return mpi->status;
}

/* Reading a checkpoint. Its pieces go to the ranks in the order of their ids. */
#include "mpi/checkpoint.h"

#include <stdlib.h>
#include <string.h>

static bool expect(const Checkpoint *c, bool sound, const char *fault) {
  return tg_mpi_check(c->mpi, sound ? THRONG_OK : THRONG_BAD_SNAPSHOT, "%.500s: %s", c->path,
                      fault);
}

static bool read_list(Checkpoint *c) {
  static const char damaged[] = "the checkpoint is damaged or cut short";
  Head *head = &c->head;
  MPI_Offset size = 0;
  if (!tg_mpi_check_io(c, MPI_File_get_size(c->file, &size))) return false;
  if ((size_t)size >= sizeof *head) tg_mpi_read(c, 0, head, sizeof *head);
  expect(c, !memcmp(head->magic, CHECKPOINT_MAGIC, sizeof head->magic),
         "this is no checkpoint of throng_mpi_save");
  expect(c, head->version == CHECKPOINT_VERSION, "the checkpoint is of a later version of Throng");
  uint64_t list_size = (uint64_t)size - head->list_offset;
  if (!expect(c,
              head->list_offset < (uint64_t)size && list_size % sizeof(Piece) == 0 &&
                  list_size / sizeof(Piece) == head->piece_count,
              damaged))
    return false;
  uint64_t *list = tg_mpi_room(c->mpi, &c->pieces, words_for((size_t)list_size));
  if (!list || !tg_mpi_read(c, head->list_offset, list, (size_t)list_size)) return false;
  for (const Piece *piece = piece_at(c, 0); piece < piece_at(c, head->piece_count); piece++)
    expect(c, piece->size <= head->list_offset && piece->offset <= head->list_offset - piece->size,
           damaged);
  return expect(c, head->check == tg_mpi_checksum(c) && head->next_id <= THRONG_KEY_NUMBERS,
                damaged);
}

/* The bytes last until the next piece is read. */
static const void *read_piece(const Checkpoint *c, const Piece *piece) {
  c->mpi->spare.count = 0;
  void *bytes = tg_mpi_room(c->mpi, &c->mpi->spare, words_for((size_t)piece->size));
  return bytes && tg_mpi_read(c, piece->offset, bytes, (size_t)piece->size) ? bytes : NULL;
}

static bool restore_empty_world(const Checkpoint *c) {
  const void *bytes = read_piece(c, piece_at(c, 0));
  throng_report report;
  return bytes &&
         tg_mpi_check_report(
             c->mpi, throng_restore(c->mpi->world, bytes, (size_t)piece_at(c, 0)->size, &report),
             c->path, &report);
}

static void import_piece(const Checkpoint *c, const Piece *piece) {
  throng_mpi *mpi = c->mpi;
  if (!expect(c, piece->population < mpi->population_count,
              "it has more populations than the world"))
    return;
  const void *bytes = read_piece(c, piece);
  throng_report report;
  if (bytes)
    tg_mpi_check_report(mpi,
                        throng_import(mpi->members[piece->population].population, bytes,
                                      (size_t)piece->size, NULL, 0, &report),
                        c->path, &report);
}

static int by_population_and_id(const void *a, const void *b) {
  const Piece *x = a, *y = b;
  if (x->population != y->population) return x->population < y->population ? -1 : 1;
  return (x->first_id > y->first_id) - (x->first_id < y->first_id);
}

/* A piece goes to the rank whose share of the population holds its first agent. */
static const Piece *import_population(const Checkpoint *c, const Piece *first, const Piece *last) {
  const Piece *end = first;
  uint64_t total = 0, before = 0;
  while (end < last && end->population == first->population) total += end++->agents;
  uint64_t from = share_before(total, c->mpi->rank, c->mpi->ranks),
           to = share_before(total, c->mpi->rank + 1, c->mpi->ranks);
  for (const Piece *piece = first; piece < end; before += piece++->agents)
    if (before >= from && before < to) import_piece(c, piece);
  return end;
}

throng_status throng_mpi_restore(throng_mpi *mpi, const char *path) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  if (!path) return throng_mpi_fail(mpi, THRONG_BAD_ARGUMENT, "the path is null");
  if (!tg_mpi_begin(mpi, TO_RESTORE, throng_symbol_of(path))) return mpi->status;
  Checkpoint c = {mpi, path, MPI_FILE_NULL};
  if (tg_mpi_open_file(&c, path, MPI_MODE_RDONLY)) read_list(&c);
  if (tg_mpi_agree(mpi, &(Proposal){TO_RESTORE, c.head.check}) && restore_empty_world(&c)) {
    const Piece *end = piece_at(&c, c.head.piece_count);
    qsort(piece_at(&c, 1), c.head.piece_count - 1, sizeof(Piece), by_population_and_id);
    for (const Piece *piece = piece_at(&c, 1); piece < end;)
      piece = import_population(&c, piece, end);
    mpi->unsent.count = 0;
    mpi->next_id = c.head.next_id;
  }
  tg_mpi_close_file(&c);
  free(c.pieces.items);
  tg_mpi_share_directory(mpi);
  return mpi->status;
}

/* The file that the ranks share. */
#include "mpi/checkpoint.h"

enum { MOST_AT_ONCE = 1 << 30 };

bool tg_mpi_check_io(const Checkpoint *c, int code) {
  char cause[MPI_MAX_ERROR_STRING] = "";
  if (code) MPI_Error_string(code, cause, &(int){0});
  return tg_mpi_check(c->mpi, code ? THRONG_BAD_FILE : THRONG_OK, "%.500s: %s", c->path, cause);
}

/* Each rank has the file to itself, so none waits for one that could not open it. */
bool tg_mpi_open_file(Checkpoint *c, const char *path, int mode) {
  int code = MPI_File_open(MPI_COMM_SELF, path, mode, MPI_INFO_NULL, &c->file);
  if (code) c->file = MPI_FILE_NULL;
  return tg_mpi_check_io(c, code);
}

void tg_mpi_close_file(Checkpoint *c) {
  if (c->file != MPI_FILE_NULL) tg_mpi_check_io(c, MPI_File_close(&c->file));
}

/* It reads if `into` is given, and else writes. */
static bool move_bytes(const Checkpoint *c, uint64_t offset, char *into, const char *from,
                       size_t size) {
  for (size_t done = 0; done < size && !c->mpi->status; done += MOST_AT_ONCE) {
    int wanted = size - done < MOST_AT_ONCE ? (int)(size - done) : MOST_AT_ONCE, moved = 0;
    MPI_Offset at = (MPI_Offset)offset + (MPI_Offset)done;
    MPI_Status status;
    int code = into ? MPI_File_read_at(c->file, at, into + done, wanted, MPI_BYTE, &status)
                    : MPI_File_write_at(c->file, at, from + done, wanted, MPI_BYTE, &status);
    if (tg_mpi_check_io(c, code)) MPI_Get_count(&status, MPI_BYTE, &moved);
    if (moved != wanted)
      tg_mpi_check(c->mpi, THRONG_BAD_FILE, "%.500s: %s", c->path,
                   into ? "the file ends early" : "not all could be written; the disk may be full");
  }
  return !c->mpi->status;
}

bool tg_mpi_read(const Checkpoint *c, uint64_t offset, void *bytes, size_t size) {
  return move_bytes(c, offset, bytes, NULL, size);
}

bool tg_mpi_write(const Checkpoint *c, uint64_t offset, const void *bytes, size_t size) {
  return move_bytes(c, offset, NULL, bytes, size);
}

uint64_t tg_mpi_checksum(const Checkpoint *c) {
  uint64_t check = tg_mpi_mix(c->head.next_id, c->head.list_offset);
  for (size_t i = 0; i < c->pieces.count; i++) check = tg_mpi_mix(check, c->pieces.items[i]);
  return check;
}

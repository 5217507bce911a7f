/* A checkpoint is one file: a head, then pieces, then a list of those. The first piece is a
   snapshot with no agents, and the others are exports. Numbers are little-endian. */
#ifndef THRONG_MPI_CHECKPOINT_H
#define THRONG_MPI_CHECKPOINT_H

#include "mpi/cluster.h"

#define CHECKPOINT_MAGIC "\x89THRMPI\n"
enum { CHECKPOINT_VERSION = 1 };

typedef struct {
  char magic[8];
  uint64_t version, next_id;
  uint64_t list_offset, piece_count;
  uint64_t check; /* of those, and of the list */
} Head;

typedef struct {
  uint64_t offset, size;
  uint64_t population, first_id, agents;
} Piece;

enum { PIECE_WORDS = sizeof(Piece) / sizeof(uint64_t) };

typedef struct {
  throng_mpi *mpi;
  const char *path;
  MPI_File file;
  Head head;
  Words pieces;
} Checkpoint;

static inline Piece *piece_at(const Checkpoint *c, size_t index) {
  return (Piece *)c->pieces.items + index;
}

/* Each notes a failure. */
bool tg_mpi_open_file(Checkpoint *c, const char *path, int mode);
void tg_mpi_close_file(Checkpoint *c);
bool tg_mpi_check_io(const Checkpoint *c, int code);
bool tg_mpi_read(const Checkpoint *c, uint64_t offset, void *bytes, size_t size);
bool tg_mpi_write(const Checkpoint *c, uint64_t offset, const void *bytes, size_t size);

uint64_t tg_mpi_checksum(const Checkpoint *c);

#endif

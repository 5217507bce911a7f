/* One simulation over the ranks of an MPI communicator, each with a world of its own. This is a
   library of its own, throng::mpi. The results are the same for any number of ranks.

   Agents have ids, which count from 0. In a column or a message, throng_key(id) stands for that
   agent, wherever it is. Write shared columns and reload charts alike on every rank.

   All ranks make each call together, unless it is marked local. If one fails, all get its status
   and its message, from then on, and can only close. */
#ifndef THRONG_MPI_H
#define THRONG_MPI_H

#include <mpi.h>
#include <throng/throng.h>

typedef struct throng_mpi throng_mpi;

typedef struct throng_mpi_desc {
  MPI_Comm communicator;
  /* With the same seed and populations on each rank, all made THRONG_WITH_KEYS, and still empty. */
  throng_world *world;
  throng_error *error; /* if given, it gets the message of a failure in any call, so it must last */
} throng_mpi_desc;

THRONG_API throng_status throng_mpi_open(const throng_mpi_desc *desc, throng_mpi **mpi);

/* Call it before MPI_Finalize. The world is still the host's to destroy. */
THRONG_API throng_status throng_mpi_close(throng_mpi *mpi);

/* For an error of the host's, on any one rank. The others fail in whichever call they make next. */
THRONG_API throng_status throng_mpi_fail(throng_mpi *mpi, throng_status status, const char *cause);

typedef struct throng_id_range {
  uint64_t first, count;
} throng_id_range;

/* Spawns that many in all, with the next ids. Each rank gets an equal run of them, which is put in
   `own`, if given. */
THRONG_API throng_status throng_mpi_spawn(throng_mpi *mpi, throng_population *population,
                                          uint64_t count, throng_id_range *own);

/* Local. The agent's handle, or 0 if it is not on this rank. */
THRONG_API throng_agent throng_mpi_find(const throng_mpi *mpi, uint64_t id);

/* Local. Queues a message for an agent on any rank, with no scope, and with keys for any agents in
   it. It leaves at the next step or save, and follows all that waits for that agent by then. Such
   messages go by their origins, then by the rank that sent them, then as sent. */
THRONG_API throng_status throng_mpi_send(throng_mpi *mpi, uint64_t id,
                                         const throng_message *message);

/* throng_step on each rank, and then one exchange of all that the agents sent. */
THRONG_API throng_status throng_mpi_step(throng_mpi *mpi, throng_time dt);

/* throng_census, summed over the ranks. */
THRONG_API throng_status throng_mpi_census(throng_mpi *mpi, const throng_population *population,
                                           uint64_t *counts, size_t capacity);

/* Of the clock and all the agents, wherever they are. */
THRONG_API throng_status throng_mpi_hash(throng_mpi *mpi, uint64_t *hash);

/* Each rank selects some of its agents, or none, and names the rank that they go to. */
THRONG_API throng_status throng_mpi_move(throng_mpi *mpi, throng_selection agents, int rank);

/* One file, which all ranks must be able to reach. It is replaced whole or not at all. */
THRONG_API throng_status throng_mpi_save(throng_mpi *mpi, const char *path);

/* Replaces all agents, and shares them out evenly. Any number of ranks may have saved them. */
THRONG_API throng_status throng_mpi_restore(throng_mpi *mpi, const char *path);

/* Local. What this rank has sent so far. */
typedef struct throng_mpi_stats {
  uint64_t messages;
  uint64_t crossing, crossing_bytes; /* to other ranks */
} throng_mpi_stats;

THRONG_API throng_mpi_stats throng_mpi_traffic(const throng_mpi *mpi);

#endif

/* How one rank's failure becomes that of all. */
#include "mpi/cluster.h"

#include <stdarg.h>
#include <stdio.h>

static throng_problem problem_of(throng_status status) {
  return status == THRONG_NO_MEMORY  ? THRONG_PROBLEM_MEMORY
         : status == THRONG_BAD_FILE ? THRONG_PROBLEM_FILE
         : status == THRONG_LIMIT    ? THRONG_PROBLEM_LIMIT
                                     : THRONG_PROBLEM_STRUCTURE;
}

bool tg_mpi_check(throng_mpi *mpi, throng_status status, const char *format, ...) {
  if (mpi->status || !status) return !mpi->status;
  mpi->status = status;
  char rank[32], cause[sizeof mpi->failure.text];
  (void)snprintf(rank, sizeof rank, "rank %d", mpi->rank);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  throng_set_error(&mpi->failure, problem_of(status), (throng_location){rank}, cause);
  return false;
}

bool tg_mpi_check_memory(throng_mpi *mpi, const void *memory) {
  return tg_mpi_check(mpi, memory ? THRONG_OK : THRONG_NO_MEMORY, "out of memory");
}

bool tg_mpi_check_report(throng_mpi *mpi, int64_t result, const char *doing,
                         const throng_report *report) {
  if (result >= 0) return !mpi->status;
  return tg_mpi_check(mpi, (throng_status)result, "%s: %s", doing,
                      throng_error_cause(&report->error));
}

static void spread_failure(throng_mpi *mpi, int from) {
  MPI_Bcast(&mpi->status, sizeof mpi->status, MPI_BYTE, from, mpi->comm);
  MPI_Bcast(&mpi->failure, sizeof mpi->failure, MPI_BYTE, from, mpi->comm);
  mpi->agreed = true;
  if (mpi->error) *mpi->error = mpi->failure;
}

/* The maximum of a value and that of its complement agree only if all values are the same. */
typedef struct {
  int64_t value, complement;
} Vote;

static Vote vote_for(uint64_t value) { return (Vote){(int64_t)value, ~(int64_t)value}; }
static bool is_split(Vote vote) { return vote.value != ~vote.complement; }

/* Reduced to the maximum of each word. */
typedef struct {
  int64_t failure; /* highest for the lowest rank that failed, whose message all then get */
  Vote purpose, argument, world;
  int64_t has_symbols, has_unsent;
} Ballot;

static const char *disagreement(const Ballot *ballot) {
  if (is_split(ballot->purpose)) return "are making different calls";
  if (is_split(ballot->argument) && ballot->purpose.value != TO_OPEN)
    return "gave one call different arguments";
  if (is_split(ballot->argument) || is_split(ballot->world))
    return "differ in their seeds, clocks, charts or shared columns";
  return NULL;
}

bool tg_mpi_agree(throng_mpi *mpi, Proposal *proposal) {
  if (mpi->agreed) return false;
  Ballot ballot = {mpi->status ? mpi->ranks - mpi->rank : 0,
                   vote_for(proposal->purpose),
                   vote_for(proposal->argument),
                   vote_for(proposal->world_hash),
                   proposal->has_symbols,
                   proposal->has_unsent};
  MPI_Allreduce(MPI_IN_PLACE, &ballot, sizeof ballot / sizeof(int64_t), MPI_INT64_T, MPI_MAX,
                mpi->comm);
  proposal->has_symbols = ballot.has_symbols;
  proposal->has_unsent = ballot.has_unsent;
  const char *reason = disagreement(&ballot);
  if (!ballot.failure && !reason) return true;
  if (!ballot.failure) tg_mpi_check(mpi, THRONG_BAD_ARGUMENT, "the ranks %s", reason);
  spread_failure(mpi, ballot.failure ? mpi->ranks - (int)ballot.failure : 0);
  return false;
}

throng_status throng_mpi_fail(throng_mpi *mpi, throng_status status, const char *cause) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  if (status >= 0) status = THRONG_BAD_ARGUMENT;
  tg_mpi_check(mpi, status, "%s", cause ? cause : throng_status_text(status));
  return conclude(mpi);
}

/* How one rank's failure becomes that of all. */
#include "mpi/cluster.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char label[] = "error: ";

bool tg_mpi_check(throng_mpi *mpi, throng_status status, const char *format, ...) {
  if (mpi->status || !status) return !mpi->status;
  mpi->status = status;
  mpi->failure.problem = status == THRONG_NO_MEMORY  ? THRONG_PROBLEM_MEMORY
                         : status == THRONG_BAD_FILE ? THRONG_PROBLEM_FILE
                         : status == THRONG_LIMIT    ? THRONG_PROBLEM_LIMIT
                                                     : THRONG_PROBLEM_STRUCTURE;
  char *text = mpi->failure.text;
  int used = snprintf(text, sizeof mpi->failure.text, "rank %d: %s", mpi->rank, label);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text + used, sizeof mpi->failure.text - (size_t)used, format, arguments);
  va_end(arguments);
  return false;
}

bool tg_mpi_check_memory(throng_mpi *mpi, const void *memory) {
  return tg_mpi_check(mpi, memory ? THRONG_OK : THRONG_NO_MEMORY, "out of memory");
}

bool tg_mpi_check_report(throng_mpi *mpi, int64_t result, const char *doing,
                         const throng_report *report) {
  if (result >= 0) return !mpi->status;
  const char *text = report->error.text, *cause = strstr(text, label);
  return tg_mpi_check(mpi, (throng_status)result, "%s: %s", doing,
                      cause ? cause + strlen(label) : text);
}

static void spread_failure(throng_mpi *mpi, int from) {
  MPI_Bcast(&mpi->status, sizeof mpi->status, MPI_BYTE, from, mpi->comm);
  MPI_Bcast(&mpi->failure, sizeof mpi->failure, MPI_BYTE, from, mpi->comm);
  mpi->agreed = true;
  if (mpi->error) *mpi->error = mpi->failure;
}

/* The maximum of a value and that of its complement agree only if all values are the same. The
   message is that of the lowest rank that failed. */
bool tg_mpi_agree(throng_mpi *mpi, Purpose purpose, uint64_t argument) {
  if (mpi->agreed) return false;
  int64_t given = (int64_t)argument;
  int64_t most[] = {mpi->status ? mpi->ranks - mpi->rank : 0, purpose, ~(int64_t)purpose, given,
                    ~given};
  MPI_Allreduce(MPI_IN_PLACE, most, sizeof most / sizeof *most, MPI_INT64_T, MPI_MAX, mpi->comm);
  bool same_call = most[1] == ~most[2];
  if (!most[0] && same_call && most[3] == ~most[4]) return true;
  if (!most[0])
    tg_mpi_check(mpi, THRONG_BAD_ARGUMENT, "the ranks %s",
                 !same_call ? "are making different calls"
                 : purpose == TO_BE_ALIKE
                     ? "differ in their seeds, clocks, charts or shared columns"
                     : "gave one call different arguments");
  spread_failure(mpi, most[0] ? mpi->ranks - (int)most[0] : 0);
  return false;
}

bool tg_mpi_any(const throng_mpi *mpi, bool own) {
  int any = own;
  MPI_Allreduce(MPI_IN_PLACE, &any, 1, MPI_INT, MPI_MAX, mpi->comm);
  return any;
}

throng_status throng_mpi_fail(throng_mpi *mpi, throng_status status, const char *cause) {
  if (!mpi) return THRONG_BAD_ARGUMENT;
  if (status >= 0) status = THRONG_BAD_ARGUMENT;
  tg_mpi_check(mpi, status, "%s", cause ? cause : throng_status_text(status));
  return conclude(mpi);
}

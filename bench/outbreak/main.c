/* An epidemic over any number of ranks. Only the first prints. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "options.h"
#include "people.h"

#define TICK (250 * THRONG_MILLISECOND)

typedef struct {
  Options options;
  bool speaks;
  throng_error error;
  throng_chart *chart;
  throng_world *world;
  throng_population *people;
  throng_mpi *mpi;
} Outbreak;

static throng_status print_row(const Outbreak *o) {
  static const char *const shown[] = {"Susceptible", "Exposed", "Infectious", "Recovered"};
  uint64_t counts[16];
  throng_status status =
      throng_mpi_census(o->mpi, o->people, counts, sizeof counts / sizeof *counts);
  if (status || !o->speaks) return status;
  printf("%.2f", (double)throng_world_time(o->world) / THRONG_SECOND);
  for (size_t i = 0; i < sizeof shown / sizeof *shown; i++)
    printf(",%" PRIu64, counts[throng_find_state(o->chart, shown[i]) - 1]);
  if (putchar('\n') < 0) return throng_mpi_fail(o->mpi, THRONG_BAD_FILE, "cannot write the curve");
  return THRONG_OK;
}

static throng_status spread(const Outbreak *o) {
  const Options *options = &o->options;
  throng_status status = THRONG_OK;
  if (o->speaks) puts("day,susceptible,exposed,infectious,recovered");
  for (uint64_t tick = 1; !status && tick <= options->ticks; tick++) {
    status = throng_mpi_step(o->mpi, TICK);
    if (!status) status = print_row(o);
    if (!status && options->every && tick % options->every == 0 && tick < options->ticks)
      status = throng_mpi_save(o->mpi, options->save);
  }
  return status;
}

static void print_costs(const Outbreak *o, double seconds) {
  throng_mpi_stats own = throng_mpi_traffic(o->mpi);
  uint64_t all[] = {own.messages, own.crossing, own.crossing_bytes};
  MPI_Allreduce(MPI_IN_PLACE, all, 3, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  if (o->speaks)
    (void)fprintf(stderr,
                  "%" PRIu64 " ticks in %.3f s; %" PRIu64 " messages, of which %" PRIu64
                  " crossed ranks in %" PRIu64 " bytes\n",
                  o->options.ticks, seconds, all[0], all[1], all[2]);
}

static throng_status simulate(const Outbreak *o) {
  const Options *options = &o->options;
  throng_status status = options->load
                             ? throng_mpi_restore(o->mpi, options->load)
                             : populate(o->mpi, o->people, options->agents, options->seed);
  double start = MPI_Wtime();
  if (!status) status = spread(o);
  double seconds = MPI_Wtime() - start;
  if (!status && options->save) status = throng_mpi_save(o->mpi, options->save);
  uint64_t hash = 0;
  if (!status) status = throng_mpi_hash(o->mpi, &hash);
  if (status) return status;
  print_costs(o, seconds);
  if (o->speaks && (printf("hash %016" PRIx64 "\n", hash) < 0 || fflush(stdout)))
    return throng_mpi_fail(o->mpi, THRONG_BAD_FILE, "cannot write the curve");
  return THRONG_OK;
}

/* Before the ranks have met, only MPI can end the others. */
static void prepare(Outbreak *o) {
  o->chart = load_person(&o->error);
  throng_world_desc world = {.seed = o->options.seed, .threads = (uint32_t)o->options.threads};
  throng_population_desc people = {o->chart, .features = THRONG_WITH_KEYS, .error = &o->error};
  throng_status status = o->chart ? throng_world_create(&world, &o->world) : THRONG_BAD_CHART;
  if (!status) status = throng_population_create(o->world, &people, &o->people);
  if (!status) return;
  (void)fprintf(stderr, "%s\n", o->error.problem ? o->error.text : throng_status_text(status));
  MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
}

static int run(Outbreak *o) {
  prepare(o);
  throng_status status =
      throng_mpi_open(&(throng_mpi_desc){MPI_COMM_WORLD, o->world, &o->error}, &o->mpi);
  if (!status) status = simulate(o);
  bool failed = throng_mpi_close(o->mpi) || status;
  if (failed && o->speaks) (void)fprintf(stderr, "%s\n", o->error.text);
  throng_world_destroy(o->world);
  throng_chart_destroy(o->chart);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
  int rank = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  Outbreak outbreak = {.speaks = rank == 0};
  int status = parse_options(argc, argv, outbreak.speaks, &outbreak.options);
  if (status == PROCEED) status = run(&outbreak);
  MPI_Finalize();
  return status;
}

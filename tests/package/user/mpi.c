#include <stdlib.h>
#include <throng/mpi.h>

int main(void) {
  MPI_Init(NULL, NULL);
  throng_mpi_desc desc = {MPI_COMM_WORLD};
  throng_mpi *mpi = NULL;
  bool stepped = !throng_world_create(NULL, &desc.world) && !throng_mpi_open(&desc, &mpi) &&
                 !throng_mpi_step(mpi, THRONG_SECOND) && !throng_mpi_close(mpi);
  throng_world_destroy(desc.world);
  MPI_Finalize();
  return stepped ? EXIT_SUCCESS : EXIT_FAILURE;
}

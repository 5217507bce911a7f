/* Run it on three ranks, in a folder that it may write to. */
#include "town.h"

int main(int argc, char **argv) {
  int ranks = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  EXPECT(ranks == 3);
  test_results();
  test_checkpoints("town.checkpoint");
  test_failures();
  return MPI_Finalize();
}

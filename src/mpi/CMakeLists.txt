find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND OR NOT THRONG_SNAPSHOTS)
  throng_leave_out(mpi "MPI and THRONG_SNAPSHOTS")
  return()
endif()

throng_add_library(mpi
  agents.c agreement.c checkpoint.c cluster.c directory.c exchange.c mail.c restore.c save.c
  totals.c worlds.c)
target_link_libraries(throng_mpi PUBLIC throng MPI::MPI_C)
target_compile_definitions(throng_mpi PRIVATE XXHASH_H="${XXHASH_INCLUDE_DIR}/xxhash.h")

# Implementations name their pkg-config files differently, so this one's flags are written out.
list(TRANSFORM MPI_C_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
throng_install_component(mpi DESCRIPTION "One Throng simulation over MPI ranks" REQUIRES throng
                         CFLAGS ${includes} LIBS ${MPI_C_LINK_FLAGS} ${MPI_C_LIBRARIES})

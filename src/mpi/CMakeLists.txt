if(NOT THRONG_MPI OR NOT THRONG_SNAPSHOTS OR CMAKE_CROSSCOMPILING)
  return()
endif()
find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
  message(STATUS "Leaving out throng::mpi, which needs MPI")
  return()
endif()

add_library(throng_mpi
  agents.c agreement.c checkpoint.c cluster.c directory.c exchange.c mail.c restore.c save.c
  totals.c worlds.c)
add_library(throng::mpi ALIAS throng_mpi)
throng_internal(throng_mpi)
set_target_properties(throng_mpi PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0.1)
target_link_libraries(throng_mpi PUBLIC throng MPI::MPI_C)

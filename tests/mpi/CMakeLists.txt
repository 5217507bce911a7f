if(NOT TARGET throng_outbreak)
  return()
endif()

# Criterion forks, which MPI does not survive, so this is a plain program.
add_executable(cluster_test checkpoints.c failures.c main.c results.c town.c)
throng_strict(cluster_test)
target_link_libraries(cluster_test PRIVATE throng::mpi)

add_test(NAME mpi_cluster_test COMMAND ${MPIEXEC_EXECUTABLE} -n 3 $<TARGET_FILE:cluster_test>)
add_test(NAME mpi_outbreak_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outbreak_test.sh
                                        ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:throng_outbreak>)

# Open MPI stays on this machine, on shared memory, and shares its cores. It leaks by itself.
set(settings OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_plm=isolated
  OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1
  OMPI_MCA_btl=self,vader OMPI_MCA_btl_vader_single_copy_mechanism=none
  OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_mpi_yield_when_idle=1 ASAN_OPTIONS=detect_leaks=0)
set_tests_properties(mpi_cluster_test mpi_outbreak_test PROPERTIES ENVIRONMENT "${settings}" TIMEOUT 300)

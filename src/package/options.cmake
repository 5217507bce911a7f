# What to build. Within another project, the default is the main library alone.
include(CMakeDependentOption)

option(THRONG_SCXML "Build the SCXML reader, which needs expat and iconv" ON)
cmake_dependent_option(THRONG_XSTATE "Build the XState reader too, which needs jansson" ON
                       THRONG_SCXML OFF)
option(THRONG_SNAPSHOTS "Build snapshots, hashing and replay, which need xxHash's header" ON)
cmake_dependent_option(THRONG_CLI "Build the throng command, which needs jansson and libedit"
                       ${PROJECT_IS_TOP_LEVEL} "THRONG_SCXML;THRONG_SNAPSHOTS;UNIX" OFF)
cmake_dependent_option(THRONG_SIMULATIONS "Build the crowd and the battle, if their packages are present"
                       ON "PROJECT_IS_TOP_LEVEL;THRONG_SCXML;THRONG_SNAPSHOTS;UNIX" OFF)
option(THRONG_INSTALL "Install Throng's files" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_BENCH "Build the benchmarks" OFF)
option(THRONG_TESTS "Build the tests, which need Criterion" OFF)
option(THRONG_WERROR "Treat warnings as errors" OFF)
option(THRONG_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

set(if_present OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  set(if_present AUTO)
endif()
set(THRONG_DRAW ${if_present} CACHE STRING "Build throng::draw, on Graphviz: ON, OFF or AUTO")
set(THRONG_INSPECT ${if_present} CACHE STRING "Build throng::inspect, on civetweb: ON, OFF or AUTO")
set(THRONG_MPI ${if_present} CACHE STRING "Build throng::mpi: ON, OFF or AUTO")
if(THRONG_INSPECT AND NOT THRONG_INSPECT STREQUAL AUTO)
  set(THRONG_DRAW ON)
endif()

# An optional library cannot be built. That is an error, unless its option is AUTO.
function(throng_leave_out part needs)
  string(TOUPPER THRONG_${part} option)
  if(NOT "${${option}}" STREQUAL AUTO)
    message(FATAL_ERROR "throng::${part} needs ${needs}. Set ${option} to OFF to leave it out.")
  endif()
  message(STATUS "Leaving out throng::${part}, which needs ${needs}")
endfunction()

cmake_minimum_required(VERSION 3.21)
project(throng VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A statechart runtime for massive numbers of agents")

option(THRONG_SCXML "Build the SCXML reader, which needs expat" ON)
include(CMakeDependentOption)
cmake_dependent_option(THRONG_XSTATE "Build the XState reader too, which needs jansson" ON
                       THRONG_SCXML OFF)
option(THRONG_SNAPSHOTS "Build snapshots, hashing and replay, which need xxHash's header" ON)
option(THRONG_CLI "Build the throng command, which needs jansson and libedit" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_SIMULATIONS "Build the crowd and the battle, if their packages are present"
       ${PROJECT_IS_TOP_LEVEL})
option(THRONG_BENCH "Build the benchmarks" OFF)
option(THRONG_TESTS "Build the tests, which need Criterion" OFF)
option(THRONG_WERROR "Treat warnings as errors" OFF)
option(THRONG_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)

if(THRONG_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

function(throng_strict target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                           -Wno-missing-field-initializers $<$<BOOL:${THRONG_WERROR}>:-Werror>)
  endif()
endfunction()

add_subdirectory(src)
if(THRONG_SIMULATIONS AND THRONG_SCXML AND THRONG_SNAPSHOTS)
  add_subdirectory(bench/stage)
endif()
if(THRONG_BENCH)
  add_subdirectory(bench)
endif()
if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(docs/examples)
  endif()
endif()

# run.sh builds this folder as a project of its own, with clang. As a part of the tests, its files
# are only compiled.
cmake_minimum_required(VERSION 3.21)
set(targets api expression script scxml snapshot xstate)
set(common_sources budget.c checks.c fuzz.c play.c trial.c values.c)
set(api_sources playground.c api/arguments.c api/callbacks.c api/changes.c api/messages.c
                api/queries.c api/saves.c api/setup.c api/steps.c)
set(snapshot_sources playground.c)
set(script_sources scratch.c)
set(scxml_sources chart_file.c grafts.c scratch.c)
set(xstate_sources ${scxml_sources})

function(throng_fuzz_options target)
  throng_strict(${target})
  target_link_libraries(${target} PRIVATE throng)
  target_include_directories(${target} PRIVATE ${throng_SOURCE_DIR}/src ${throng_SOURCE_DIR}/tests)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700
                                               THRONG_SOURCE_DIR="${throng_SOURCE_DIR}")
endfunction()

if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  file(GLOB sources CONFIGURE_DEPENDS *.c api/*.c)
  add_library(fuzz_sources OBJECT ${sources})
  throng_fuzz_options(fuzz_sources)
  return()
endif()

project(throng_fuzz LANGUAGES C)
option(THRONG_FUZZ_SIMD "Fuzz the wide instruction sets too, which take longer to build" OFF)
if(NOT THRONG_FUZZ_SIMD)
  set(CMAKE_SYSTEM_PROCESSOR generic)
endif()

set(CMAKE_C_STANDARD 11)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
# Tracing comparisons or the stack would make runs differ by their addresses, and is slow.
add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer ${sanitizers}
                    -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
add_link_options(${sanitizers})
# Small blocks are quick to set up, and few agents fill several.
add_compile_definitions(THRONG_BLOCK_BITS=8)
add_compile_definitions(THRONG_POISON_ARENAS)
set(THRONG_CLI ON)
add_subdirectory(../.. throng EXCLUDE_FROM_ALL)
# Some of its maps have addresses as keys, so its coverage differs from run to run.
set_source_files_properties(${throng_SOURCE_DIR}/src/base/arena.c TARGET_DIRECTORY throng
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)

add_library(fuzz_common OBJECT ${common_sources})
throng_fuzz_options(fuzz_common)
foreach(target ${targets})
  add_executable(${target} ${target}_fuzzer.c ${${target}_sources})
  throng_fuzz_options(${target})
  target_link_libraries(${target} PRIVATE fuzz_common)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  if(scratch.c IN_LIST ${target}_sources)
    target_link_options(${target} PRIVATE -Wl,--wrap=realpath)
  endif()
endforeach()

# The command's code, with no inspector and no main.
get_target_property(cli_sources throng_cli SOURCES)
list(FILTER cli_sources EXCLUDE REGEX "main\\.c$")
list(TRANSFORM cli_sources PREPEND ${throng_SOURCE_DIR}/src/cli/ REGEX "^[^/]")
add_library(fuzz_cli STATIC ${cli_sources})
throng_fuzz_options(fuzz_cli)
foreach(target script scxml xstate)
  target_link_libraries(${target} PRIVATE fuzz_cli jansson edit m)
endforeach()
target_link_options(script PRIVATE -Wl,--wrap=throng_world_create)

throng_add_library(throng
  base/arena.c base/bytes.c base/error.c base/floats.c base/memory.c base/names.c base/suggest.c base/text.c
  base/threads.c base/values.c
  lanes/cpu.c lanes/value.c
  chart/about.c chart/actions.c chart/assignments.c chart/builder.c chart/chart.c chart/compile.c
  chart/components.c chart/conditions.c chart/edit.c chart/entries.c chart/errors.c chart/events.c
  chart/exits.c chart/features.c chart/finals.c chart/functions.c chart/guards.c chart/intervals.c chart/layout.c
  chart/lexer.c chart/mending.c chart/moves.c chart/names.c chart/own.c chart/parser.c
  chart/payloads.c chart/plan.c chart/polls.c chart/pool.c chart/references.c chart/reopen.c
  chart/requests.c chart/sends.c chart/states.c chart/stores.c chart/subcharts.c chart/tables.c
  chart/transitions.c chart/translate.c chart/typing.c chart/variables.c chart/vectors.c
  step/backlog.c
  step/deadlines.c step/deferrals.c step/engines.c step/held_mail.c step/letters.c step/lookahead.c
  step/posts.c step/records.c step/ring_index.c step/runaways.c step/scratch.c step/sends.c
  step/sightings.c step/ties.c
  world/agents.c world/batch.c world/benches.c world/calls.c world/clocks.c world/columns.c
  world/control.c world/despawn.c world/keys.c world/messages.c world/outputs.c world/population.c world/probe.c
  world/finish.c world/queries.c
  world/reserve.c world/route.c world/selection.c world/senders.c world/setup.c world/spawn.c
  world/step.c world/storage.c world/terms.c world/world.c)
target_include_directories(throng PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(NOT WIN32)
  find_package(Threads REQUIRED)
  target_link_libraries(throng PRIVATE Threads::Threads m)
endif()

# The stepper's one body, compiled for one instruction set.
function(throng_add_isa isa)
  string(TOUPPER ${isa} upper)
  add_library(throng_${isa} OBJECT
    lanes/operators.c
    step/block.c step/calls.c step/conflicts.c step/evaluate.c step/group.c step/inbox.c
    step/membership.c step/poll.c step/requests.c step/run.c step/select.c step/settle.c step/take.c
    step/timers.c step/update.c)
  throng_internal(throng_${isa})
  target_compile_definitions(throng_${isa} PRIVATE THRONG_ISA_SUFFIX=${isa} THRONG_SIMD_${upper})
  target_compile_options(throng_${isa} PRIVATE ${ARGN})
  target_sources(throng PRIVATE $<TARGET_OBJECTS:throng_${isa}>)
endfunction()

throng_add_isa(scalar)
if(MSVC OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  message(STATUS "Building only the scalar stepper: the others need gcc or clang, and 64 bits")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    # There gcc spills wide vectors with aligned moves, to a stack that it does not align for them.
    list(APPEND avx2 -Wa,-muse-unaligned-vector-move)
  endif()
  throng_add_isa(avx2 ${avx2})
  throng_add_isa(avx512 ${avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi
                 -mavx512vbmi2 -mprefer-vector-width=512)
  target_compile_definitions(throng PRIVATE THRONG_HAS_X86)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  throng_add_isa(neon)
  target_compile_definitions(throng PRIVATE THRONG_HAS_NEON)
endif()

if(THRONG_SNAPSHOTS)
  add_subdirectory(snapshot)
endif()
add_subdirectory(formats)
if(THRONG_INSTALL)
  add_subdirectory(package)
endif()

if(THRONG_DRAW)
  add_subdirectory(draw)
endif()
if(THRONG_INSPECT)
  add_subdirectory(inspect)
endif()
if(THRONG_MPI)
  add_subdirectory(mpi)
endif()
if(THRONG_CLI)
  add_subdirectory(cli)
endif()

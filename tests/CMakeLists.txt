add_subdirectory(determinism)
add_subdirectory(platforms)
if(THRONG_SNAPSHOTS)
  add_subdirectory(property)
endif()

# The rest needs Criterion, or runs the compiler, so it is for the machine that builds.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

# A Criterion program, which CTest runs from the root of the repository.
function(throng_add_test name)
  add_executable(${name} ${ARGN})
  throng_strict(${name})
  target_link_libraries(${name} PRIVATE throng PkgConfig::CRITERION m)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(TARGET throng_cli)
    target_compile_definitions(${name} PRIVATE THRONG_CLI="$<TARGET_FILE:throng_cli>")
    add_dependencies(${name} throng_cli)
  endif()
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # Criterion only warns of what goes wrong after a test's body has ended.
  set_tests_properties(${name} PROPERTIES
    FAIL_REGULAR_EXPRESSION "ERROR: [A-Za-z]+Sanitizer;runtime error:;during its setup or teardown")
endfunction()

# A Node.js script, which gets the command's path. `npm ci` installs what it needs.
find_program(NODE node)
function(throng_add_node_test name script)
  if(NODE AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules)
    add_test(NAME ${name} COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:throng_cli> ${ARGN}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  else()
    message(WARNING "Leaving out ${name}, which needs Node.js and `npm ci`")
  endif()
endfunction()

throng_add_test(core_tests
  base/values_test.c
  chart/about_test.c
  chart/data_test.c
  chart/errors_test.c
  chart/expressions_test.c
  chart/feature_errors_test.c
  chart/inference_test.c
  chart/names_test.c
  chart/refusals.c
  chart/reopen_test.c
  chart/subcharts_test.c
  chart/vectors_test.c
  step/calls_test.c
  step/chance_test.c
  step/deferral_test.c
  step/guards_test.c
  step/inbox_test.c
  step/large_test.c
  step/limit_test.c
  step/observers_test.c
  step/order_test.c
  step/outputs_test.c
  step/polls_test.c
  step/timers_test.c
  support/ledger.c
  support/rig.c
  world/agents_test.c
  world/allocator_test.c
  world/arguments_test.c
  world/arrays_test.c
  world/batches_test.c
  world/busy_test.c
  world/changes_test.c
  world/clocks_test.c
  world/columns_test.c
  world/control_errors_test.c
  world/populations_test.c
  world/probe_test.c
  world/queries_test.c
  world/selections_test.c
  world/shortage_test.c
  world/steering_test.c
  world/ties_test.c)
target_compile_definitions(core_tests PRIVATE _POSIX_C_SOURCE=200809L)

# It fails if Throng and a plain loop disagree in any case.
if(TARGET throng_features)
  add_test(NAME features_bench COMMAND throng_features --agents 300)
endif()

add_subdirectory(jobs)
if(THRONG_SCXML)
  add_subdirectory(formats)
endif()
if(THRONG_SCXML AND THRONG_SNAPSHOTS)
  add_subdirectory(snapshot)
endif()
if(TARGET throng_cli)
  add_subdirectory(check)
  add_subdirectory(cli)
  add_subdirectory(draw)
  add_subdirectory(export)
  add_subdirectory(faults)
  add_subdirectory(fuzz)
  add_subdirectory(inspect)
  add_subdirectory(limits)
  add_subdirectory(mpi)
  add_subdirectory(page)
  add_subdirectory(xstate)
  add_subdirectory(package)
endif()
if(TARGET throng_stage)
  add_subdirectory(crowd)
  add_subdirectory(rts)
endif()

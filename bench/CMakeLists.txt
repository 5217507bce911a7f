add_executable(throng_workload workload_throng.c)
set_target_properties(throng_workload PROPERTIES OUTPUT_NAME throng-workload)

add_executable(throng_features
  features/callbacks.c features/control.c features/data.c features/lifetimes.c features/main.c
  features/measure.c features/messages.c features/queries.c features/rounds.c features/scene.c)
set_target_properties(throng_features PROPERTIES OUTPUT_NAME throng-features)
# The plain loops get the library's floating point, so that they vectorise and give its results.
target_compile_options(throng_features PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
target_link_libraries(throng_features PRIVATE m)
if(THRONG_SNAPSHOTS)
  target_sources(throng_features PRIVATE features/snapshots.c)
  target_compile_definitions(throng_features PRIVATE WITH_SNAPSHOTS)
endif()

set(programs throng_workload throng_features)
if(TARGET throng_inspect)
  add_executable(throng_inspector_cost inspector_cost.c)
  set_target_properties(throng_inspector_cost PROPERTIES OUTPUT_NAME throng-inspector-cost)
  target_link_libraries(throng_inspector_cost PRIVATE throng::inspect ${CIVETWEB_LIBRARY})
  list(APPEND programs throng_inspector_cost)
endif()

foreach(target ${programs})
  throng_strict(${target})
  target_link_libraries(${target} PRIVATE throng::throng)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()

if(THRONG_TESTS)
  add_subdirectory(rivals)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME msvc_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/msvc_test.sh ${CMAKE_C_COMPILER}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

if(THRONG_SNAPSHOTS)
  add_executable(paths_test paths_test.c)
  throng_strict(paths_test)
  target_link_libraries(paths_test PRIVATE throng)
  target_compile_definitions(paths_test PRIVATE $<$<BOOL:${THRONG_SCXML}>:WITH_SCXML>)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/données/部品)
  add_test(NAME paths_test COMMAND paths_test)
endif()

if(NOT TARGET throng_inspect)
  return()
endif()
throng_add_test(inspect_tests access_test.c client.c steering_test.c ../support/rig.c)
target_compile_definitions(inspect_tests PRIVATE _POSIX_C_SOURCE=200809L)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
target_link_libraries(inspect_tests PRIVATE throng_inspect PkgConfig::JANSSON)
set_tests_properties(inspect_tests PROPERTIES ENVIRONMENT
  "LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/draw/graphviz.supp:print_suppressions=0")

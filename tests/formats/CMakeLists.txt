throng_add_test(formats_tests
  actions_test.c
  additions_test.c
  documents_test.c
  editors_test.c
  errors_test.c
  includes_test.c
  order_test.c
  reading.c
  structure_test.c)
if(THRONG_SNAPSHOTS)
  target_sources(formats_tests PRIVATE files_test.c)
endif()
target_compile_definitions(formats_tests PRIVATE _XOPEN_SOURCE=700)

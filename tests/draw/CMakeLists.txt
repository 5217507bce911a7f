if(TARGET throng_draw)
  find_package(EXPAT REQUIRED)
  throng_add_test(draw_tests ../check/random_chart.c draw_test.c picture.c)
  target_compile_definitions(draw_tests PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(draw_tests PRIVATE throng_draw EXPAT::EXPAT)
  set_tests_properties(draw_tests PROPERTIES ENVIRONMENT
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/graphviz.supp:print_suppressions=0)
endif()

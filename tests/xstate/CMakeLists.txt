if(THRONG_XSTATE)
  throng_add_test(xstate_tests
    actors_test.c
    errors_test.c
    files_test.c
    forms_test.c
    large_test.c
    machines.c
    ../formats/reading.c)
  throng_add_node_test(xstate_comparison compare.js)
endif()

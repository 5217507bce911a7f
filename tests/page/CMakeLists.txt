if(NOT TARGET throng_inspect)
  return()
endif()
find_program(CHROMIUM chromium)
if(NOT CHROMIUM)
  message(WARNING "Leaving out the tests of the inspector's page, which need chromium")
  return()
endif()

throng_add_node_test(page_tests page_test.js ${CHROMIUM})
if(TARGET throng_stage)
  throng_add_node_test(page_simulation_tests simulations_test.js ${CHROMIUM}
                       $<TARGET_FILE:throng_crowd> $<TARGET_FILE:throng_rts>)
endif()

# A host that has drawn a picture ends with what Graphviz leaks.
get_property(page_tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${page_tests} PROPERTY ENVIRONMENT
  LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/draw/graphviz.supp:print_suppressions=0)

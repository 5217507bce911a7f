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

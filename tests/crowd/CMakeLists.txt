throng_add_test(crowd_tests outcomes_test.c)
target_link_libraries(crowd_tests PRIVATE throng_crowd_sim)
target_compile_definitions(crowd_tests PRIVATE _POSIX_C_SOURCE=200809L)

# tests/page tries the simulations with the inspector.
if(NOT TARGET throng_inspect)
  add_test(NAME crowd_without_inspector COMMAND throng_crowd --headless --inspect --agents 10)
  set_tests_properties(crowd_without_inspector PROPERTIES
    PASS_REGULAR_EXPRESSION "--inspect is not in this build")
endif()

add_test(NAME crowd_on_a_full_disk COMMAND sh -c [[trap '' XFSZ && ulimit -f 1 && exec "$@"]] sh
         $<TARGET_FILE:throng_crowd> --headless --agents 10 --ticks 1 --png crowd.png)
set_tests_properties(crowd_on_a_full_disk PROPERTIES
  PASS_REGULAR_EXPRESSION "crowd.png: error: cannot write")

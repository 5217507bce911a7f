throng_add_test(jobs_tests
  ../support/ledger.c ../support/rig.c
  allocation_test.c floats_test.c reporting_test.c routing_test.c senders_test.c stepping_test.c
  threads_test.c)
target_compile_definitions(jobs_tests PRIVATE _GNU_SOURCE)
target_link_libraries(jobs_tests PRIVATE crew)

throng_add_test(check_tests
  ../cli/launch.c
  cascades_test.c
  errors_test.c
  events_test.c
  loops_test.c
  random_chart.c
  reach_test.c
  shadows_test.c
  truth_test.c
  verdict.c
  xstate_test.c)
target_compile_definitions(check_tests PRIVATE _XOPEN_SOURCE=700)

add_executable(throng_growth cost.c growth.c pattern.c shapes.c)
throng_strict(throng_growth)
target_link_libraries(throng_growth PRIVATE throng)

throng_add_test(limits_tests
  ../support/rig.c
  builder_test.c
  cost.c
  edges.c
  growth_test.c
  pattern.c
  plans_test.c
  scxml_test.c
  shapes.c
  xstate_test.c)

throng_add_test(limits_tests
  ../support/rig.c
  plans_test.c)

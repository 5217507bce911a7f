throng_add_test(faults_tests
  ../snapshot/copies.c ../support/ledger.c ../support/rig.c
  delivery_test.c long_steps_test.c storms_test.c)

throng_add_test(snapshot_tests
  ../support/ledger.c
  ../support/rig.c
  compare_test.c
  copies.c
  damage_test.c
  edits_test.c
  failures_test.c
  game.c
  import_test.c
  keys_test.c
  reload_test.c
  replay_test.c
  restore_test.c
  rollback_test.c
  version1_test.c)
target_include_directories(snapshot_tests PRIVATE ${XXHASH_INCLUDE_DIR})

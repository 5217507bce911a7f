throng_add_test(faults_tests
  ../snapshot/copies.c ../support/ledger.c ../support/rig.c
  corners_test.c delivery_test.c long_steps_test.c queue_order_test.c queues_test.c storms_test.c
  untimely_test.c)

add_executable(soak_test soak_test.c)
throng_strict(soak_test)
target_link_libraries(soak_test PRIVATE throng)
add_test(NAME soak_test COMMAND soak_test)

# The rest needs glibc, and localedef needs the package `locales`.
find_program(LOCALEDEF localedef)
if(NOT THRONG_XSTATE OR NOT LOCALEDEF)
  message(WARNING "Leaving out heap_tests and locale_tests, which need XState and glibc")
  return()
endif()

function(add_inn_test name)
  throng_add_test(${name} inn.c ${ARGN})
  target_compile_definitions(${name} PRIVATE _POSIX_C_SOURCE=200809L
                             SCRATCH="${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

add_inn_test(heap_tests heap.c heap_test.c)
target_compile_definitions(heap_tests PRIVATE $<$<BOOL:${THRONG_SANITIZE}>:WITH_SANITIZER>)

foreach(locale de_DE.UTF-8 tr_TR.ISO-8859-9)
  string(REPLACE "." ";" parts ${locale})
  list(GET parts 0 language)
  list(GET parts 1 encoding)
  add_custom_command(OUTPUT ${locale}/LC_NUMERIC
                     COMMAND ${LOCALEDEF} -i ${language} -f ${encoding} ./${locale})
  list(APPEND locales ${locale}/LC_NUMERIC)
endforeach()
add_inn_test(locale_tests locale_test.c ${locales})
if(TARGET throng_draw)
  target_compile_definitions(locale_tests PRIVATE WITH_DRAW)
  target_link_libraries(locale_tests PRIVATE throng_draw)
  set_tests_properties(locale_tests PROPERTIES ENVIRONMENT
    LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/draw/graphviz.supp:print_suppressions=0)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)

add_executable(throng_cli
  bench.c
  bench_report.c
  chart_file.c
  commands.c
  control.c
  count.c
  export.c
  hooks.c
  inspection.c
  main.c
  mix.c
  names.c
  options.c
  print.c
  prompt.c
  run.c
  saves.c
  send.c
  session.c
  set.c
  show.c
  spread.c
  step.c
  values.c
  variables.c
  waiting.c
  watch.c
  words.c
  writes.c)
set_target_properties(throng_cli PROPERTIES
  OUTPUT_NAME throng
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(throng_cli PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(throng_cli PRIVATE throng PkgConfig::JANSSON PkgConfig::LIBEDIT m)
throng_strict(throng_cli)
add_subdirectory(check)
if(TARGET throng_draw)
  target_link_libraries(throng_cli PRIVATE throng_draw)
  target_compile_definitions(throng_cli PRIVATE THRONG_HAS_DRAW)
endif()
if(TARGET throng_inspect)
  target_link_libraries(throng_cli PRIVATE throng_inspect)
  target_compile_definitions(throng_cli PRIVATE THRONG_HAS_INSPECT)
endif()

if(THRONG_INSTALL)
  install(TARGETS throng_cli)
endif()

# The man page is made from the command's own help.
if(THRONG_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT throng.1 DEPENDS throng_cli man_page.cmake throng.1.in VERBATIM
    COMMAND ${CMAKE_COMMAND} -DTHRONG=$<TARGET_FILE:throng_cli> -DVERSION=${PROJECT_VERSION}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake)
  add_custom_target(throng_man_page ALL DEPENDS throng.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/throng.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

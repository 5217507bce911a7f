find_path(CIVETWEB_INCLUDE_DIR civetweb.h)
find_library(CIVETWEB_LIBRARY civetweb)
find_package(PkgConfig QUIET)
pkg_check_modules(THRONG_JANSSON QUIET IMPORTED_TARGET jansson)
if(NOT TARGET throng_draw OR NOT CIVETWEB_INCLUDE_DIR OR NOT CIVETWEB_LIBRARY
   OR NOT THRONG_JANSSON_FOUND)
  throng_leave_out(inspect "throng::draw, civetweb and jansson")
  return()
endif()

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.js page/*.css page/*.svg)
add_custom_command(OUTPUT page_files.c DEPENDS embed.cmake ${page} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

throng_add_library(inspect
  access.c answers.c commands.c desk.c inspector.c server.c show_agent.c show_chart.c sockets.c
  subjects.c values.c page_files.c)
target_include_directories(throng_inspect SYSTEM PRIVATE ${CIVETWEB_INCLUDE_DIR})
target_link_libraries(throng_inspect PUBLIC throng PRIVATE throng_draw PkgConfig::THRONG_JANSSON
                      $<BUILD_INTERFACE:${CIVETWEB_LIBRARY}> Threads::Threads)
throng_install_component(inspect DESCRIPTION "A page that shows a Throng world live"
                         REQUIRES throng PRIVATE_REQUIRES throng-draw jansson PRIVATE_LIBS -lcivetweb)

find_path(CIVETWEB_INCLUDE_DIR civetweb.h)
find_library(CIVETWEB_LIBRARY civetweb)
if(NOT TARGET throng_draw OR NOT CIVETWEB_INCLUDE_DIR OR NOT CIVETWEB_LIBRARY)
  message(STATUS "Leaving out the inspector, which needs civetweb and Graphviz")
  return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.js page/*.css page/*.svg)
add_custom_command(OUTPUT page_files.c DEPENDS embed.cmake ${page} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

add_library(throng_inspect
  access.c answers.c commands.c desk.c inspector.c server.c show_agent.c show_chart.c subjects.c
  values.c page_files.c)
add_library(throng::inspect ALIAS throng_inspect)
throng_internal(throng_inspect)
target_include_directories(throng_inspect SYSTEM PRIVATE ${CIVETWEB_INCLUDE_DIR})
set_target_properties(throng_inspect PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0.1)
target_link_libraries(throng_inspect PUBLIC throng
                      PRIVATE throng_draw PkgConfig::JANSSON ${CIVETWEB_LIBRARY} Threads::Threads)
install(TARGETS throng_inspect)

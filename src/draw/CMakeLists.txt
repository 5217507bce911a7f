find_package(PkgConfig QUIET)
pkg_check_modules(THRONG_GVC QUIET IMPORTED_TARGET libgvc)
if(NOT THRONG_GVC_FOUND OR NOT UNIX)
  throng_leave_out(draw "Graphviz's libgvc and POSIX")
  return()
endif()

throng_add_library(draw draw.c)
target_link_libraries(throng_draw PUBLIC throng PRIVATE PkgConfig::THRONG_GVC Threads::Threads)
throng_install_component(draw DESCRIPTION "Pictures of Throng's charts"
                         REQUIRES throng PRIVATE_REQUIRES libgvc)

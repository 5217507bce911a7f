# How a library is installed, with its CMake package and pkg-config file. Throng's own paths in those
# are relative, so the prefix can be chosen at install time and moved afterwards.
if(THRONG_INSTALL OR PROJECT_IS_TOP_LEVEL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
endif()

# Programs look for the shared libraries relative to themselves, and those look beside themselves.
if(THRONG_INSTALL AND BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(origin $ORIGIN)
  if(APPLE)
    set(origin @loader_path)
  endif()
  set(CMAKE_INSTALL_RPATH ${origin}/${bin_to_lib} ${origin})
endif()

# The arguments are the fields of the pkg-config file. PRIVATE_ ones are what the library links
# with. A static library's user gets them too, with or without --static.
function(throng_install_pc target)
  cmake_parse_arguments(PARSE_ARGV 1 pc "" DESCRIPTION
                        "REQUIRES;PRIVATE_REQUIRES;CFLAGS;LIBS;PRIVATE_LIBS")
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND pc_REQUIRES ${pc_PRIVATE_REQUIRES})
    list(APPEND pc_LIBS ${pc_PRIVATE_LIBS})
    unset(pc_PRIVATE_REQUIRES)
    unset(pc_PRIVATE_LIBS)
  endif()
  foreach(field REQUIRES PRIVATE_REQUIRES CFLAGS LIBS PRIVATE_LIBS)
    list(JOIN pc_${field} " " pc_${field})
  endforeach()
  string(REPLACE _ - name ${target})
  file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/library.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# src/package/CONFIG.in finds what the target links with, and then loads the target. The other
# arguments are those of throng_install_pc.
function(throng_install_library target config)
  install(TARGETS ${target} EXPORT ${target})
  install(EXPORT ${target} NAMESPACE throng:: FILE ${target}-targets.cmake DESTINATION ${package_dir})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${config}.in ${config} @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${config} DESTINATION ${package_dir})
  throng_install_pc(${target} ${ARGN})
endfunction()

# An optional library is a component of the CMake package, with a header of its own.
function(throng_install_component part)
  if(THRONG_INSTALL)
    throng_install_library(throng_${part} throng-${part}.cmake ${ARGN})
    install(FILES ${PROJECT_SOURCE_DIR}/include/throng/${part}.h
            DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/throng)
  endif()
endfunction()

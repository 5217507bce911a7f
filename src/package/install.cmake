# Installs the library with its headers, CMake package and pkg-config file. All paths in those are
# relative, so the prefix can be chosen at install time and moved afterwards.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/throng)

install(TARGETS throng EXPORT throng-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/throng TYPE INCLUDE)
install(EXPORT throng-targets NAMESPACE throng:: DESTINATION ${package_dir})

configure_file(package/throng-config.cmake.in throng-config.cmake @ONLY)
write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/throng-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/throng-config-version.cmake DESTINATION ${package_dir})

# A static library's dependencies are its user's too, with or without --static.
set(pc_scope "")
if(BUILD_SHARED_LIBS)
  set(pc_scope .private)
endif()
set(pc_requires "")
if(THRONG_SCXML)
  set(pc_requires expat)
endif()
if(THRONG_XSTATE)
  string(APPEND pc_requires " jansson")
endif()
file(RELATIVE_PATH pc_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(package/throng.pc.in throng.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/throng.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

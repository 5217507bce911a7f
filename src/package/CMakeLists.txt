# Installs the main library. Each optional one installs itself.
set(requires "")
set(libs "")
if(THRONG_SCXML)
  list(APPEND requires expat)
  find_package(Iconv REQUIRED)
  if(NOT Iconv_IS_BUILT_IN)
    list(APPEND libs -liconv)
  endif()
endif()
if(THRONG_XSTATE)
  list(APPEND requires jansson)
endif()
if(UNIX)
  list(APPEND libs -pthread)
  set(math -lm)
endif()
throng_install_library(throng throng-config.cmake DESCRIPTION ${PROJECT_DESCRIPTION}
                       LIBS ${math} PRIVATE_REQUIRES ${requires} PRIVATE_LIBS ${libs})

write_basic_package_version_file(throng-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/throng-config-version.cmake DESTINATION ${package_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/throng TYPE INCLUDE
        REGEX "/(draw|inspect|mpi)\\.h$" EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/throng)

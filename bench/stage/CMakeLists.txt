# The two simulations. They are left out if a package that they need is missing.
find_package(PkgConfig QUIET)
find_package(OpenMP QUIET COMPONENTS C)
if(PkgConfig_FOUND)
  pkg_check_modules(STAGE QUIET IMPORTED_TARGET sdl2 cglm stb)
endif()
if(NOT STAGE_FOUND OR NOT OpenMP_C_FOUND)
  message(STATUS "Not building the simulations, which need SDL2, cglm, stb and OpenMP")
  return()
endif()

add_library(throng_stage STATIC canvas.c grid.c panel.c stage.c view.c)
throng_strict(throng_stage)
target_include_directories(throng_stage PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_compile_options(throng_stage PUBLIC -ffp-contract=off -fno-math-errno)
target_link_libraries(throng_stage PUBLIC throng::throng PkgConfig::STAGE OpenMP::OpenMP_C m)

file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/throng)
add_library(throng_runner OBJECT inspector.c main.c options.c runner.c window.c)
throng_strict(throng_runner)
target_link_libraries(throng_runner PUBLIC throng_stage)
target_compile_definitions(throng_runner PRIVATE INSTALLED_CHARTS="${installed}"
                                                 SOURCE_CHARTS="${PROJECT_SOURCE_DIR}/bench")
if(TARGET throng_inspect)
  target_link_libraries(throng_runner PUBLIC throng_inspect)
  target_compile_definitions(throng_runner PRIVATE HAS_INSPECTOR)
endif()

# The folder bench/NAME gives the library throng_NAME_sim, which tests use too, and the program.
function(throng_add_simulation name)
  add_library(throng_${name}_sim STATIC ${ARGN})
  throng_strict(throng_${name}_sim)
  target_link_libraries(throng_${name}_sim PUBLIC throng_stage)
  add_executable(throng_${name})
  target_link_libraries(throng_${name} PRIVATE throng_runner throng_${name}_sim)
  set_target_properties(throng_${name} PROPERTIES OUTPUT_NAME throng-${name}
                                                  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  install(TARGETS throng_${name})
  install(DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/throng/${name}
          FILES_MATCHING PATTERN *.scxml)
endfunction()

add_subdirectory(../crowd crowd)
add_subdirectory(../rts rts)

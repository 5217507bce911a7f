# The chart is built in, so that the program is all that each machine needs.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS person.scxml)
file(READ person.scxml chart HEX)
string(REGEX REPLACE "(..)" "0x\\1," chart "${chart}")
file(CONFIGURE OUTPUT person.inc CONTENT "${chart}")

add_executable(throng_outbreak main.c options.c people.c)
throng_strict(throng_outbreak)
target_include_directories(throng_outbreak PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(throng_outbreak PRIVATE throng::mpi)
set_target_properties(throng_outbreak PROPERTIES OUTPUT_NAME throng-outbreak
                                                 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS throng_outbreak)

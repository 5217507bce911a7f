throng_add_test(export_tests header_test.c order_test.c round_trip.c scxml_test.c)
target_compile_definitions(export_tests PRIVATE _XOPEN_SOURCE=700)

enable_language(CXX)
add_test(NAME headers_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers_test.sh $<TARGET_FILE:throng_cli>
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(headers_test PROPERTIES
  ENVIRONMENT "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")

# One program, built as C and as C++ on a generated header.
add_custom_command(OUTPUT odd_names.h
  COMMAND throng_cli header ${CMAKE_CURRENT_SOURCE_DIR}/odd_names.scxml --output odd_names.h
  DEPENDS throng_cli odd_names.scxml)
add_custom_target(odd_names_header DEPENDS odd_names.h)
configure_file(odd_names.c.in odd_names.c COPYONLY)
configure_file(odd_names.c.in odd_names.cpp COPYONLY)
add_executable(odd_names_c ${CMAKE_CURRENT_BINARY_DIR}/odd_names.c)
add_executable(odd_names_cxx ${CMAKE_CURRENT_BINARY_DIR}/odd_names.cpp)
foreach(program odd_names_c odd_names_cxx)
  throng_strict(${program})
  add_dependencies(${program} odd_names_header)
  target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${program} PRIVATE throng)
  add_test(NAME ${program} COMMAND ${program} ${CMAKE_CURRENT_SOURCE_DIR}/odd_names.scxml)
endforeach()

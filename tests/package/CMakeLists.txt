if(THRONG_SANITIZE)
  set(user_flags -fsanitize=address,undefined)
endif()

# This lets clang-tidy find the user's programs. The scripts build them, outside the checkout.
enable_language(CXX)
add_library(user_programs OBJECT EXCLUDE_FROM_ALL user/builder.cpp user/main.c)
set_target_properties(user_programs PROPERTIES CXX_STANDARD 17)
target_link_libraries(user_programs PRIVATE throng)
foreach(part draw inspect mpi)
  if(TARGET throng::${part})
    list(APPEND parts ${part})
    target_sources(user_programs PRIVATE user/${part}.c)
    target_link_libraries(user_programs PRIVATE throng::${part})
  endif()
endforeach()

function(add_script_test name)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};CFLAGS=${user_flags};CMAKE=${CMAKE_COMMAND}")
endfunction()

add_script_test(indexes_test)

# These reuse this build. all.sh has those that need others.
if(THRONG_INSTALL)
  add_script_test(install_test ${PROJECT_BINARY_DIR} ${parts})
  foreach(name readme_test examples_test job_examples_test)
    add_script_test(${name} ${PROJECT_BINARY_DIR})
  endforeach()
  set_tests_properties(install_test readme_test examples_test job_examples_test
                       PROPERTIES RESOURCE_LOCK install_manifest)
endif()
if(NOT THRONG_SANITIZE)
  add_script_test(fetch_test settings)
endif()

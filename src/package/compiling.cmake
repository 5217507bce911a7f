# How Throng is compiled. These settings hold in its own folders, and not in a parent project's.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS ON) # they make the C library declare POSIX
set(CMAKE_UNITY_BUILD OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  else()
    string(PREPEND CMAKE_C_FLAGS "${CMAKE_C_FLAGS_RELEASE} ")
  endif()
endif()

if(THRONG_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

# Sealing needs GNU's binutils or their like. A sanitizer's objects are best left as they are.
get_directory_property(inherited_options COMPILE_OPTIONS)
if(NOT BUILD_SHARED_LIBS AND CMAKE_LINKER AND CMAKE_OBJCOPY AND CMAKE_SIZEOF_VOID_P EQUAL 8
   AND (CMAKE_EXECUTABLE_FORMAT STREQUAL ELF OR (MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU))
   AND NOT "${CMAKE_C_FLAGS};${inherited_options}" MATCHES -fsanitize)
  set(seals_archives TRUE)
endif()

function(throng_strict target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                           -Wno-missing-field-initializers $<$<BOOL:${THRONG_WERROR}>:-Werror>)
  endif()
  # mingw's isnan sets off the first, and the second judges formats by a printf that it replaces.
  if(MINGW)
    target_compile_options(${target} PRIVATE -Wno-float-conversion -Wno-format)
  endif()
endfunction()

# What all of the libraries' own code is compiled with. Floating point must give the same results
# everywhere, so nothing is fused or reordered; the last two flags only let more loops be vectorised.
function(throng_internal target)
  throng_strict(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8
                           $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE -Wpedantic -Wvla -Wno-overlength-strings
                           -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
  endif()
  if(seals_archives)
    target_compile_options(${target} PRIVATE -fno-lto) # objcopy needs machine code
  endif()
endfunction()

# Links an archive's objects into one, in which the internal names can then be local.
function(throng_seal target)
  set(archive $<TARGET_FILE:${target}>)
  set(object ${target}$<CONFIG>.o)
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${CMAKE_LINKER} -r --whole-archive ${archive} -o ${object}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=tg_* ${object}
    COMMAND ${CMAKE_COMMAND} -E rm ${archive}
    COMMAND ${CMAKE_AR} rcs ${archive} ${object})
endfunction()

# throng_add_library(PART SOURCE...) makes throng::PART.
function(throng_add_library part)
  string(REPLACE throng_throng throng target throng_${part})
  add_library(${target} ${ARGN})
  add_library(throng::${part} ALIAS ${target})
  throng_internal(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${part} DEFINE_SYMBOL THRONG_EXPORTING
                                             VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
  if(MINGW AND BUILD_SHARED_LIBS)
    target_link_options(${target} PRIVATE -static-libgcc) # so that it needs no DLL of mingw's
  endif()
  if(seals_archives)
    throng_seal(${target})
  endif()
endfunction()

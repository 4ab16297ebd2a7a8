# How every library and test program of the project is built.

find_program(HETCHECK_CCACHE ccache)
if(HETCHECK_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Without this sloppiness ccache passes over every file that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${HETCHECK_CCACHE})
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # CMake would also name the header by its absolute path, which ccache cannot make relative.
  set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE>)
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld HETCHECK_HAS_LLD)
if(HETCHECK_HAS_LLD)
  add_link_options($<$<LINK_LANGUAGE:CXX>:-fuse-ld=lld>)
endif()

# Before glibc 2.34 threads are a library of their own.
add_link_options(-pthread)

function(hetcheck_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
    $<$<BOOL:${HETCHECK_WERROR}>:-Werror>
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

# hetcheck_library(Name [USES targets...] [PRECOMPILE headers...])
# Builds the calling folder's sources as the static library hetcheckName.
function(hetcheck_library name)
  cmake_parse_arguments(arg "" "" "USES;PRECOMPILE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(hetcheck${name} STATIC ${sources})
  target_include_directories(hetcheck${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                             PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(hetcheck${name} PUBLIC ${arg_USES})
  if(arg_PRECOMPILE)
    target_precompile_headers(hetcheck${name} PRIVATE ${arg_PRECOMPILE})
  endif()
  hetcheck_warnings(hetcheck${name})
endfunction()

# hetcheck_unit_tests(Name [USES targets...])
# Builds the calling folder's sources as the GoogleTest program NameTests.
function(hetcheck_unit_tests name)
  cmake_parse_arguments(arg "" "" "USES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}Tests ${sources})
  set_target_properties(${name}Tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  target_link_libraries(${name}Tests PRIVATE ${arg_USES} GTest::gmock GTest::gtest_main)
  target_precompile_headers(${name}Tests PRIVATE <gtest/gtest.h> <gmock/gmock.h>)
  # Optimising test bodies costs more build time than it saves in the run.
  target_compile_options(${name}Tests PRIVATE -O0)
  hetcheck_warnings(${name}Tests)
  add_test(NAME ${name} COMMAND ${name}Tests)
endfunction()

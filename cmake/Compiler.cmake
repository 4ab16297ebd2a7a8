# Prefers the compiler that the project is tested with, unless the user names one. Include this
# before project(). pip sets CXX to the compiler that built Python, which is nobody's choice.

if(NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE AND (SKBUILD OR NOT DEFINED ENV{CXX}))
  find_program(clang_c NAMES clang-22 clang NO_CACHE)
  find_program(clang_cxx NAMES clang++-22 clang++ NO_CACHE)
  if(clang_c AND clang_cxx)
    set(CMAKE_C_COMPILER ${clang_c})
    set(CMAKE_CXX_COMPILER ${clang_cxx})
  endif()
endif()

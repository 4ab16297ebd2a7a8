# Finds the libraries that hetcheck builds on and wraps each in one target.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_library(HETCHECK_CLANG_LIBRARY NAMES clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_package(fmt REQUIRED)
find_path(HETCHECK_Z3_INCLUDE z3++.h REQUIRED)
find_library(HETCHECK_Z3_LIBRARY z3 REQUIRED)

add_library(hetcheck_llvm INTERFACE)
target_include_directories(hetcheck_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(hetcheck_llvm INTERFACE LLVM)

add_library(hetcheck_clang INTERFACE)
target_link_libraries(hetcheck_clang INTERFACE ${HETCHECK_CLANG_LIBRARY} hetcheck_llvm)

add_library(hetcheck_z3 INTERFACE)
target_include_directories(hetcheck_z3 SYSTEM INTERFACE ${HETCHECK_Z3_INCLUDE})
target_link_libraries(hetcheck_z3 INTERFACE ${HETCHECK_Z3_LIBRARY})

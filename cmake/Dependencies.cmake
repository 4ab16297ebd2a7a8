# Finds the libraries that hetcheck builds on and wraps each in one target.

find_package(LLVM 22.1 CONFIG HINTS /usr/lib/llvm-22)
if(NOT LLVM_FOUND)
  # pip and pre-commit start this build for people who have read no instructions.
  message(FATAL_ERROR "hetcheck is built from Clang and LLVM 22, Z3 and fmt. On Debian, run:\n"
    "  apt-get install clang-22 libclang-22-dev libclang-cpp22-dev llvm-22-dev libz3-dev libfmt-dev")
endif()
find_library(HETCHECK_CLANG_LIBRARY NAMES clang-cpp HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_package(fmt REQUIRED)
find_path(HETCHECK_Z3_INCLUDE z3++.h REQUIRED)
find_library(HETCHECK_Z3_LIBRARY z3 REQUIRED)

add_library(hetcheck_llvm INTERFACE)
target_include_directories(hetcheck_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
add_library(hetcheck_clang INTERFACE)
if(HETCHECK_SELF_CONTAINED)
  # The linker takes only what it needs from the archives.
  # LLVM's own targets cannot say this, because a distribution's lead back to libLLVM.so.
  file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
  if(NOT archives MATCHES libclangFrontend)
    message(FATAL_ERROR "HETCHECK_SELF_CONTAINED needs Clang's static libraries in "
                        "${LLVM_LIBRARY_DIR} (on Debian, libclang-22-dev)")
  endif()
  find_library(HETCHECK_ZLIB_LIBRARY NAMES z libz.so.1 REQUIRED)
  find_library(HETCHECK_ZSTD_LIBRARY NAMES zstd libzstd.so.1 REQUIRED)
  list(JOIN archives , archives)
  target_link_libraries(hetcheck_llvm INTERFACE "$<LINK_GROUP:RESCAN,${archives}>"
                        ${HETCHECK_ZLIB_LIBRARY} ${HETCHECK_ZSTD_LIBRARY} ${HETCHECK_Z3_LIBRARY})
  target_link_options(hetcheck_llvm INTERFACE LINKER:--gc-sections)
  target_link_libraries(hetcheck_clang INTERFACE hetcheck_llvm)
else()
  target_link_libraries(hetcheck_llvm INTERFACE LLVM)
  target_link_libraries(hetcheck_clang INTERFACE ${HETCHECK_CLANG_LIBRARY} hetcheck_llvm)
endif()

add_library(hetcheck_z3 INTERFACE)
target_include_directories(hetcheck_z3 SYSTEM INTERFACE ${HETCHECK_Z3_INCLUDE})
target_link_libraries(hetcheck_z3 INTERFACE ${HETCHECK_Z3_LIBRARY})

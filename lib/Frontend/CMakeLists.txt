hetcheck_library(Frontend USES hetcheck_clang fmt::fmt)
hetcheck_embed(hetcheckFrontend embeddedHeaders ${CMAKE_CURRENT_SOURCE_DIR} builtin/* fallback/* prelude/*)
set_source_files_properties(Toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  HETCHECK_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

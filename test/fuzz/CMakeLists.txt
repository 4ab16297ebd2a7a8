# Fuzzers are built on request, and need Clang's runtime libraries:
#   ninja -C build SuppressionsFuzzer && build/test/SuppressionsFuzzer -max_total_time=600
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()

# fuzzer(Name library sources...): `sources` of lib/ are compiled again, with instrumentation.
function(fuzzer name library)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/lib/ OUTPUT_VARIABLE sources)
  set(target ${name}Fuzzer)
  # Kept out of the compile database, or clang-tidy would read each of them twice.
  add_library(${target}Code OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${target}Code PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_executable(${target} EXCLUDE_FROM_ALL ${target}.cpp)
  target_link_libraries(${target} PRIVATE ${target}Code)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test)
  target_include_directories(${target}Code PUBLIC ${PROJECT_SOURCE_DIR}/include
                                                  ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(${target}Code PUBLIC ${library} fmt::fmt)
  set(flags -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(${target}Code PUBLIC ${flags} -O1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(${target} PRIVATE ${flags})
  hetcheck_warnings(${target})
endfunction()

fuzzer(Flags hetcheck_llvm Frontend/Flags.cpp Frontend/Paths.cpp Frontend/SourceText.cpp)
fuzzer(Scan hetcheckFrontend Frontend/Scan.cpp Frontend/Condition.cpp Frontend/Tokens.cpp
       Frontend/Literals.cpp Frontend/Templates.cpp Frontend/Unread.cpp)
file(GLOB readers RELATIVE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/lib/Driver/BuildFiles/*.cpp)
fuzzer(BuildFiles hetcheckFrontend ${readers})
fuzzer(Suppressions "hetcheckReport;hetcheckFrontend" Report/Suppressions.cpp Report/FileText.cpp
       Report/Text.cpp)
fuzzer(Configuration hetcheckDriver Driver/Configuration.cpp Driver/Yaml.cpp)
# This one gains from -dict=test/fuzz/pragma.dict.
fuzzer(StreamPragma hetcheck_llvm Frontend/StreamPragma.cpp)
fuzzer(Ptx hetcheck_llvm Apis/Cuda/Ptx/Text.cpp)
fuzzer(NvccDialect hetcheckFrontend Frontend/NvccDialect.cpp Frontend/Tokens.cpp)

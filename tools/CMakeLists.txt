add_executable(hetcheck hetcheck.cpp)
target_link_libraries(hetcheck PRIVATE hetcheckDriver)
# A sixth of a check's time goes to malloc without it. Later versions reserve a gigabyte at once,
# which --memory-limit would count, and a sanitizer has an allocator of its own.
find_package(mimalloc 2.0 EXACT CONFIG QUIET)
if(mimalloc_FOUND AND NOT HETCHECK_SELF_CONTAINED AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_link_libraries(hetcheck PRIVATE mimalloc)
endif()
# The cache tells one build of the program from another by this note.
target_link_options(hetcheck PRIVATE LINKER:--build-id=sha1)
# `hetcheck run` preloads it.
add_dependencies(hetcheck hetcheck_rt)
hetcheck_warnings(hetcheck)

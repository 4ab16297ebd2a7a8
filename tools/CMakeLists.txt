add_executable(hetcheck hetcheck.cpp)
target_link_libraries(hetcheck PRIVATE hetcheckDriver)
# The cache tells one build of the program from another by this note.
target_link_options(hetcheck PRIVATE LINKER:--build-id=sha1)
# `hetcheck run` preloads it.
add_dependencies(hetcheck hetcheck_rt)
hetcheck_warnings(hetcheck)

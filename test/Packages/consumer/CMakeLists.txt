# A project that uses an installed hetcheck.
cmake_minimum_required(VERSION 3.20)
project(consumer C CXX)
find_package(hetcheck 0.1 REQUIRED)

hetcheck_add_lint_target(lint PATHS kernels OPTIONS --no-sdk)

add_executable(shape shape.c)
target_link_libraries(shape PRIVATE hetcheck::rt)

# The lint target must learn this flag from the build, though it was added first.
add_library(kernels OBJECT EXCLUDE_FROM_ALL kernels/flagged.cpp)
target_compile_definitions(kernels PRIVATE ${KERNEL_FLAG})

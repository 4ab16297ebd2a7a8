# For the shim and its tests, in a build with AddressSanitizer or ThreadSanitizer. The shim is loaded
# into programs that have no sanitizer, so it needs the runtime as a shared library. A process can
# have only one runtime, so the including folder's programs get the same.
# Sets `sanitizer` to asan or tsan and `sanitizer_runtime` to that library, or both to nothing.

set(sanitizer "")
set(sanitizer_runtime "")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,-]*address")
  set(sanitizer asan)
elseif(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,-]*thread")
  set(sanitizer tsan)
else()
  return()
endif()

set(names lib${sanitizer}.so)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  set(names libclang_rt.${sanitizer}.so libclang_rt.${sanitizer}-${CMAKE_SYSTEM_PROCESSOR}.so)
  add_link_options(-shared-libsan)
endif()
foreach(name ${names})
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}
                  OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(IS_ABSOLUTE "${path}")
    set(sanitizer_runtime ${path})
  endif()
endforeach()
if(NOT sanitizer_runtime)
  message(FATAL_ERROR "The compiler has no shared ${sanitizer} runtime (on Debian, libclang-rt-22-dev)")
endif()
get_filename_component(sanitizer_folder ${sanitizer_runtime} DIRECTORY)
add_link_options(LINKER:-rpath,${sanitizer_folder})

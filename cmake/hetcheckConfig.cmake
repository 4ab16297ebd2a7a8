# find_package(hetcheck) gives:
#   hetcheck::hetcheck   the program
#   hetcheck::rt         the shim and its headers
#   hetcheck::wrap       the shim for programs with a static CUDA runtime, if built with the toolkit
#   hetcheck_add_lint_target()

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(hetcheck_FOUND FALSE)
  set(hetcheck_NOT_FOUND_MESSAGE "hetcheck's package needs CMake 3.20")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/hetcheckTargets.cmake")

# hetcheck_add_lint_target(NAME [ALL] [PATHS paths...] [OPTIONS options...])
# Adds a target that checks PATHS, by default the calling folder, with the build's own flags.
function(hetcheck_add_lint_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "" "PATHS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hetcheck_add_lint_target: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_PATHS)
    set(arg_PATHS .)
  endif()
  set(all)
  if(arg_ALL)
    set(all ALL)
  endif()
  # The options come last, because they may end in "-- compiler flags".
  add_custom_target(${name} ${all}
    COMMAND hetcheck::hetcheck "$<TARGET_PROPERTY:${name},HETCHECK_DATABASE>" ${arg_PATHS}
            ${arg_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
  # Only these generators write compile commands. Targets added after this call need theirs too.
  if(CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
      CALL _hetcheck_export_commands [[${name}]] [[${CMAKE_SOURCE_DIR}]])")
  endif()
endfunction()

function(_hetcheck_export_commands lint folder)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "UTILITY|INTERFACE_LIBRARY")
      set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
      set_target_properties(${lint} PROPERTIES HETCHECK_DATABASE "-p;${CMAKE_BINARY_DIR}")
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _hetcheck_export_commands(${lint} "${child}")
  endforeach()
endfunction()

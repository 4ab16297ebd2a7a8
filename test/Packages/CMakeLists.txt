find_package(Python3 REQUIRED COMPONENTS Interpreter)

function(route name)
  add_test(NAME Packages.${name} ${ARGN}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/routes.py ${name}
                   ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND})
  set_tests_properties(Packages.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

foreach(name moved_tree find_package system_hook fixing_hook action action_metadata release_workflow)
  route(${name})
endforeach()
# Each of these builds hetcheck afresh, and needs PyPI: scripts/test -C Slow -R Packages
foreach(name wheel git_url manylinux building_hook building_action)
  route(${name} CONFIGURATIONS Slow)
  set_tests_properties(Packages.${name} PROPERTIES TIMEOUT 3600 RUN_SERIAL ON)
endforeach()
# The consumer has no sanitizer of its own, so the shim's runtime comes late among its libraries.
set_tests_properties(Packages.find_package PROPERTIES ENVIRONMENT ASAN_OPTIONS=verify_asan_link_order=0)

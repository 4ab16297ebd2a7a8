# The generators take gigabytes to install; docs/generated-kernels.md says how to ask for this test.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Generators CONFIGURATIONS Slow
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check.py $<TARGET_FILE:hetcheck>)
set_tests_properties(Generators PROPERTIES SKIP_RETURN_CODE 77)

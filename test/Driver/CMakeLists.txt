hetcheck_unit_tests(Driver USES hetcheckDriver)
target_include_directories(DriverTests PRIVATE ${PROJECT_SOURCE_DIR}/lib/Driver)

# Each script runs the program as a user would, on projects that it writes.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ Driver. test ${name})
  add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT
    "HETCHECK=$<TARGET_FILE:hetcheck>;HETCHECK_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache")
endforeach()

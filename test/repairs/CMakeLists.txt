find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(mend Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/mend.py $<TARGET_FILE:hetcheck>
    --cache-dir ${CMAKE_CURRENT_BINARY_DIR}/cache)
add_test(NAME Repairs COMMAND ${mend} --no-sdk)
add_test(NAME Repairs.sdk COMMAND ${mend})

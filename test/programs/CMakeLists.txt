# One test for each folder of labelled programs, with the built-in declarations and with whatever
# SDKs the machine has.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${folders})
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set(expect Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/expect.py $<TARGET_FILE:hetcheck>
        ${CMAKE_CURRENT_SOURCE_DIR}/${folder} --no-repairs --cache-dir ${CMAKE_CURRENT_BINARY_DIR}/cache)
    add_test(NAME Programs.${folder} COMMAND ${expect} --no-sdk)
    add_test(NAME Programs.${folder}.sdk COMMAND ${expect})
  endif()
endforeach()
add_test(NAME Programs.deletions COMMAND Python3::Interpreter -B
         ${CMAKE_CURRENT_SOURCE_DIR}/deletions.py $<TARGET_FILE:hetcheck> 1 --no-sdk --no-repairs
         --cache-dir ${CMAKE_CURRENT_BINARY_DIR}/cache)
add_test(NAME Samples COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/samples.py
         $<TARGET_FILE:hetcheck> ${PROJECT_SOURCE_DIR}/samples
         --cache-dir ${CMAKE_CURRENT_BINARY_DIR}/cache)

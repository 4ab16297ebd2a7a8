find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME Differential COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py
         $<TARGET_FILE:hetcheck> --kernels 400)
add_test(NAME Respelling COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/respell.py
         $<TARGET_FILE:hetcheck> --kernels 400)
add_test(NAME Interleavings COMMAND Python3::Interpreter -B
         ${CMAKE_CURRENT_SOURCE_DIR}/compare_protocols.py $<TARGET_FILE:hetcheck> --kernels 150)
add_test(NAME FlatIndices COMMAND Python3::Interpreter -B
         ${CMAKE_CURRENT_SOURCE_DIR}/compare_flat.py $<TARGET_FILE:hetcheck> --kernels 60)

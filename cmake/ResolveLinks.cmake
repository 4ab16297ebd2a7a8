# Run at install time: moves each bundled library to the name that the program asks the loader for.

file(GLOB libraries "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/hetcheck/*.so*")
foreach(library IN LISTS libraries)
  if(IS_SYMLINK "${library}")
    file(REAL_PATH "${library}" target)
    file(RENAME "${target}" "${library}")
  endif()
endforeach()

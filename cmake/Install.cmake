# The installed tree. It may be moved: the program finds what it needs under ../lib, so that name is
# fixed and GNUInstallDirs has no say.

include(CMakePackageConfigHelpers)

if(HETCHECK_SELF_CONTAINED)
  set_target_properties(hetcheck PROPERTIES INSTALL_RPATH $ORIGIN/../lib/hetcheck)
  install(TARGETS hetcheck EXPORT hetcheck RUNTIME_DEPENDENCY_SET libraries DESTINATION bin)
  # Every Linux system has the C and C++ runtimes and zlib.
  install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/hetcheck
          PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so")
  # A wheel cannot hold symbolic links, and would store each library twice.
  install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/ResolveLinks.cmake)
else()
  set_target_properties(hetcheck PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS hetcheck EXPORT hetcheck DESTINATION bin)
endif()
install(FILES LICENSE DESTINATION share/doc/hetcheck)
# Every tree carries Clang's headers and fmt, and a self-contained one the rest.
install(DIRECTORY licenses DESTINATION share/doc/hetcheck)

install(DIRECTORY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include/
        DESTINATION lib/hetcheck/clang/include)

foreach(name rt wrap)
  if(TARGET hetcheck_${name})
    set_target_properties(hetcheck_${name} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS hetcheck_${name} EXPORT hetcheck DESTINATION lib INCLUDES DESTINATION include)
  endif()
endforeach()
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/hetcheck_wrap.flags OPTIONAL DESTINATION lib)
install(DIRECTORY include/hetcheck/Runtime DESTINATION include/hetcheck)

install(EXPORT hetcheck NAMESPACE hetcheck:: FILE hetcheckTargets.cmake
        DESTINATION lib/cmake/hetcheck)
write_basic_package_version_file(hetcheckConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/hetcheckConfig.cmake ${PROJECT_BINARY_DIR}/hetcheckConfigVersion.cmake
        DESTINATION lib/cmake/hetcheck)

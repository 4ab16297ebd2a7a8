# Compiles text files into a library. This file is both a module and the script that it runs.

if(CMAKE_SCRIPT_MODE_FILE)
  set(code "#include \"hetcheck/Frontend/Embedded.h\"\n\n#include <vector>\n\n")
  string(APPEND code "std::span<const hetcheck::EmbeddedFile> hetcheck::${FUNCTION}() {\n"
                     "  static const std::vector<EmbeddedFile> files{\n")
  file(STRINGS ${LIST} names)
  foreach(name ${names})
    file(READ ${ROOT}/${name} text)
    string(LENGTH "${text}" length)
    string(APPEND code "{\"${name}\", {R\"embedded(${text})embedded\", ${length}}},\n")
  endforeach()
  file(WRITE ${OUTPUT} "${code}  };\n  return files;\n}\n")
  return()
endif()

# hetcheck_embed(target function root globs...)
# Defines `function` of Embedded.h to return the files under `root` that match.
function(hetcheck_embed target function root)
  list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE globs)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${root} ${globs})
  list(TRANSFORM names PREPEND ${root}/ OUTPUT_VARIABLE paths)
  list(JOIN names "\n" lines)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${function})
  file(CONFIGURE OUTPUT ${stem}.txt CONTENT "${lines}\n")
  add_custom_command(OUTPUT ${stem}.cpp
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DROOT=${root} -DLIST=${stem}.txt
            -DOUTPUT=${stem}.cpp -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${stem}.txt ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${stem}.cpp)
endfunction()

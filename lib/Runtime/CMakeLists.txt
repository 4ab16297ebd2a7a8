include(${PROJECT_SOURCE_DIR}/cmake/Sanitizer.cmake)

# What `hetcheck run` and the shim both need: the options, and the tally of a run.
file(GLOB launch CONFIGURE_DEPENDS Launch/*.cpp)
add_library(hetcheckLaunch STATIC ${launch})
target_include_directories(hetcheckLaunch PUBLIC ${PROJECT_SOURCE_DIR}/include .)
target_link_libraries(hetcheckLaunch PRIVATE fmt::fmt-header-only)

file(GLOB core CONFIGURE_DEPENDS *.cpp)
if(sanitizer)
  # malloc is called before the sanitizer is ready for instrumented code. Heap.cpp asks it instead.
  list(FILTER core EXCLUDE REGEX /HeapHooks.cpp$)
endif()
add_library(hetcheck_rt SHARED ${core})
add_library(hetcheck::rt ALIAS hetcheck_rt)
target_include_directories(hetcheck_rt PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(hetcheck_rt PRIVATE hetcheckLaunch hetcheckGeometry fmt::fmt-header-only
                                          ${CMAKE_DL_LIBS})
# Exit handlers point into the library, so it must stay when a loader closes it.
target_link_options(hetcheck_rt PRIVATE LINKER:-z,nodelete,--as-needed,--exclude-libs,ALL,--gc-sections
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
set_property(TARGET hetcheck_rt PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  # A preloaded libstdc++.so would displace the newer one that a program may open later.
  target_link_options(hetcheck_rt PRIVATE -static-libstdc++ LINKER:--no-undefined)
endif()

foreach(target hetcheckLaunch hetcheck_rt)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                                             CXX_VISIBILITY_PRESET hidden)
  hetcheck_warnings(${target})
endforeach()

# Each API is built against its vendor's headers, if they are there. None is linked.
find_path(HETCHECK_OPENCL_INCLUDE CL/cl_layer.h)
find_path(HETCHECK_UR_INCLUDE ur_api.h HINTS ${HETCHECK_DPCPP_ROOT} ENV HETCHECK_DPCPP_ROOT
          PATH_SUFFIXES include include/unified-runtime include/sycl unified-runtime)
find_path(HETCHECK_HIP_INCLUDE hip/hip_runtime_api.h HINTS ENV ROCM_PATH PATHS /opt/rocm
          PATH_SUFFIXES include)
find_program(HETCHECK_NVCC nvcc HINTS ENV CUDA_PATH ENV CUDA_HOME PATHS /usr/local/cuda
             PATH_SUFFIXES bin)
if(HETCHECK_NVCC)
  get_filename_component(cuda ${HETCHECK_NVCC}/../.. ABSOLUTE)
  find_library(HETCHECK_CUPTI_LIBRARY cupti HINTS ${cuda} ${cuda}/extras/CUPTI
               PATH_SUFFIXES lib64 lib)
endif()
find_path(HETCHECK_CUDA_INCLUDE cuda_runtime_api.h HINTS ${cuda}/include)
find_path(HETCHECK_CUPTI_INCLUDE cupti.h HINTS ${HETCHECK_CUDA_INCLUDE} ${cuda}/extras/CUPTI/include)

# hetcheck_intercept(Name folders...)
# Adds Apis/Name.cpp, if all its folders of headers were found. They are given to that file alone,
# because DPC++ brings OpenCL headers of its own.
function(hetcheck_intercept name)
  set(options)
  foreach(folder IN LISTS ARGN)
    if(NOT ${folder})
      set(left_out ${left_out} ${name} PARENT_SCOPE)
      return()
    elseif(NOT ${folder} IN_LIST CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
      list(APPEND options -isystem${${folder}})
    endif()
  endforeach()
  target_sources(hetcheck_rt PRIVATE Apis/${name}.cpp)
  set_source_files_properties(Apis/${name}.cpp PROPERTIES COMPILE_OPTIONS "${options}")
endfunction()

hetcheck_intercept(OpenCL HETCHECK_OPENCL_INCLUDE)
hetcheck_intercept(UnifiedRuntime HETCHECK_UR_INCLUDE)
hetcheck_intercept(Hip HETCHECK_HIP_INCLUDE)
# The loader takes the first hook that fits, and lld lists them in the order of their files.
hetcheck_intercept(CudaVersions HETCHECK_CUDA_INCLUDE)
hetcheck_intercept(Cuda HETCHECK_CUDA_INCLUDE)
hetcheck_intercept(Cupti HETCHECK_CUDA_INCLUDE HETCHECK_CUPTI_INCLUDE)
list(REMOVE_ITEM left_out CudaVersions)
list(TRANSFORM left_out REPLACE "^UnifiedRuntime$" "Unified Runtime")
list(TRANSFORM left_out TOUPPER REGEX "^(Hip|Cuda|Cupti)$")
list(JOIN left_out ", " left_out)
option(HETCHECK_WHOLE_SHIM "Fail unless the shim can be built for every API" OFF)
if(left_out)
  set(level WARNING)
  if(HETCHECK_WHOLE_SHIM)
    set(level FATAL_ERROR)
  endif()
  message(${level} "The shim will NOT intercept ${left_out}: the headers were not found. "
                   "docs/installing.md says where to get them.")
endif()
# pip hides that warning, so `hetcheck run` and `hetcheck doctor` repeat it.
set_source_files_properties(Launch/Build.cpp PROPERTIES COMPILE_DEFINITIONS
                            "HETCHECK_LEFT_OUT=\"${left_out}\"")
get_filename_component(cupti "${HETCHECK_CUPTI_LIBRARY}" DIRECTORY)
set_source_files_properties(Apis/Cupti.cpp PROPERTIES COMPILE_DEFINITIONS
                            HETCHECK_CUPTI_FOLDER="${cupti}")
set_source_files_properties(Apis/Hip.cpp PROPERTIES COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__)

if(HETCHECK_CUDA_INCLUDE)
  add_library(hetcheck_wrap STATIC Apis/Wrap.cpp)
  add_library(hetcheck::wrap ALIAS hetcheck_wrap)
  target_include_directories(hetcheck_wrap PRIVATE .)
  target_include_directories(hetcheck_wrap SYSTEM PRIVATE ${HETCHECK_CUDA_INCLUDE})
  target_link_libraries(hetcheck_wrap PUBLIC hetcheck_rt)
  # Without lines of its own, a report's first frame is the program's.
  target_compile_options(hetcheck_wrap PRIVATE -g0)
  set_target_properties(hetcheck_wrap PROPERTIES POSITION_INDEPENDENT_CODE ON
                        ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
  hetcheck_warnings(hetcheck_wrap)

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Apis/CudaRuntime.def)
  file(STRINGS Apis/CudaRuntime.def flags REGEX "^HETCHECK_ENTRY")
  list(TRANSFORM flags REPLACE "^HETCHECK_ENTRY\\(([A-Za-z0-9_]+),.*" "--wrap=\\1")
  foreach(flag ${flags})
    target_link_options(hetcheck_wrap INTERFACE "$<HOST_LINK:LINKER:${flag}>")
  endforeach()
  # The same flags for builds without CMake: nvcc --options-file FILE, or c++ @FILE
  list(TRANSFORM flags PREPEND "-Xlinker ")
  list(JOIN flags "\n" lines)
  file(CONFIGURE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/hetcheck_wrap.flags CONTENT "${lines}\n")
endif()

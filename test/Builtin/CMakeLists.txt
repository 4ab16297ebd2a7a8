find_package(Python3 REQUIRED COMPONENTS Interpreter)

# builtin_test(NAME SDK COMMAND...): a test that is reported as skipped where SDK is not installed.
function(builtin_test name sdk)
  if(sdk AND NOT HETCHECK_${sdk}_HEADERS)
    add_test(NAME Builtin.${name} COMMAND echo "SKIPPED: Builtin.${name} needs ${sdk}")
  else()
    add_test(NAME Builtin.${name} COMMAND ${ARGN})
  endif()
  set_tests_properties(Builtin.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")
endfunction()

# parses(FILE [SDK]): FILE has no parse error with the built-in declarations, nor with the SDK's.
function(parses file)
  set(command Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/parse.py $<TARGET_FILE:hetcheck>
              ${CMAKE_CURRENT_SOURCE_DIR}/programs/${file})
  builtin_test(parse.${file} "" ${command} --no-sdk)
  if(ARGN)
    builtin_test(parse.${file}.sdk ${ARGN} ${command} -- -DWITH_SDK)
  endif()
endfunction()

parses(cuda.cu CUDA)
parses(cuda-libraries.cu CUDA)
parses(cuda-views.cu CUDA)
parses(cudnn.cu CUDNN)
parses(nccl.cu NCCL)
parses(hip.hip HIP)
parses(opencl.c OPENCL)
parses(sycl.cpp DPCPP)
parses(openmp.c)
parses(unified-runtime.cpp)
parses(celerity.cpp)
parses(celerity-2023.cpp)
parses(hip-libraries.hip)
parses(torch.cu)
parses(torch.hip)
parses(torch-sycl.cpp DPCPP)
parses(tvm-ffi.cu CUDA)
parses(catch.cu)
parses(googletest.cu)

# An installed GoogleTest would be found before the built-in one.
builtin_test(parse.googletest.cu.builtin "" Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/parse.py
  $<TARGET_FILE:hetcheck> ${CMAKE_CURRENT_SOURCE_DIR}/programs/googletest.cu --no-sdk --
  -isystem ${PROJECT_SOURCE_DIR}/lib/Frontend/builtin/common)

# PyTorch's own headers take minutes: HETCHECK_TORCH_ROOT=PREFIX scripts/test -C Slow -R libtorch
add_test(NAME Builtin.libtorch CONFIGURATIONS Slow
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/libtorch.py $<TARGET_FILE:hetcheck>)
set_tests_properties(Builtin.libtorch PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)

# agrees(NAME SDK FOLDER HEADER...): the C declarations in builtin/FOLDER are those of the SDK.
function(agrees name sdk folder)
  builtin_test(agree.${name} ${sdk} Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/agree.py
    ${LLVM_TOOLS_BINARY_DIR}/clang ${PROJECT_SOURCE_DIR}/lib/Frontend/builtin/${folder}
    ${HETCHECK_${sdk}_HEADERS} ${ARGN})
endfunction()

agrees(cuda CUDA cuda cuda_runtime.h cuda.h cublas_v2.h cublasLt.h cufft.h curand.h cusparse.h nvrtc.h)
agrees(cudnn CUDNN cuda cudnn.h)
agrees(nccl NCCL cuda nccl.h)
agrees(hip HIP hip hip/hip_runtime_api.h hip/hiprtc.h)
agrees(opencl OPENCL opencl CL/cl.h CL/cl_gl.h CL/cl_half.h)
agrees(openmp OPENMP common omp.h)
agrees(unified-runtime DPCPP common ur_api.h)
agrees(openacc OPENACC common openacc.h)

# The built-in Kokkos always replaces an installed one, so the programs that it is tested on must be
# valid for the real ones. A name with a version in it needs that version or a later one.
file(GLOB kokkos4 CONFIGURE_DEPENDS ../programs/*/kokkos-* ${PROJECT_SOURCE_DIR}/samples/*/kokkos-*)
file(GLOB openacc CONFIGURE_DEPENDS ../programs/*/openacc-* ${PROJECT_SOURCE_DIR}/samples/*/openacc-*)
set(kokkos3 ${kokkos4})
list(FILTER kokkos3 EXCLUDE REGEX "/kokkos-4-")
foreach(version 3 4)
  if(NOT EXISTS ${HETCHECK_KOKKOS${version}_HEADERS}/KokkosBlas.hpp)
    list(FILTER kokkos${version} EXCLUDE REGEX "/kokkos-kernels-")
  endif()
endforeach()
# GCC has neither OpenACC 3 nor the sections of rows that NVIDIA's compiler maps.
list(FILTER openacc EXCLUDE REGEX "/openacc-(3|nvc)-")
set(compile Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/compile.py)
foreach(version 3 4)
  set(folder ${HETCHECK_KOKKOS${version}_HEADERS})
  builtin_test(compile.kokkos${version} KOKKOS${version} ${compile} ${kokkos${version}} --
    ${LLVM_TOOLS_BINARY_DIR}/clang++ -std=c++17 -w -fopenmp -fpch-instantiate-templates -fdelayed-template-parsing
    -isystem ${folder} -include ${folder}/Kokkos_Core.hpp)
endforeach()
builtin_test(compile.openacc OPENACC ${compile} ${openacc} -- gcc -fopenacc)

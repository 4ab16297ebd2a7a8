find_package(GTest REQUIRED)

# The SDKs whose own headers the tests read.
find_path(HETCHECK_CUDA_HEADERS cuda_runtime.h HINTS /usr/local/cuda/include NO_CACHE)
find_path(HETCHECK_CUDNN_HEADERS cudnn.h NO_DEFAULT_PATH NO_CACHE PATHS ${HETCHECK_CUDA_HEADERS})
find_path(HETCHECK_NCCL_HEADERS nccl.h NO_DEFAULT_PATH NO_CACHE PATHS ${HETCHECK_CUDA_HEADERS})
find_path(HETCHECK_HIP_HEADERS hip/hip_runtime.h HINTS /opt/rocm/include NO_CACHE)
find_path(HETCHECK_OPENCL_HEADERS CL/cl.h NO_CACHE)
find_path(HETCHECK_DPCPP_HEADERS sycl/sycl.hpp HINTS $ENV{HETCHECK_DPCPP_ROOT}/include NO_CACHE)
find_path(HETCHECK_OPENMP_HEADERS omp.h NO_DEFAULT_PATH NO_CACHE
          PATHS ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include)
file(GLOB gcc /usr/lib/gcc/*/*/include)
find_path(HETCHECK_OPENACC_HEADERS openacc.h NO_DEFAULT_PATH NO_CACHE PATHS ${gcc})
find_path(HETCHECK_KOKKOS3_HEADERS Kokkos_Core.hpp NO_DEFAULT_PATH NO_CACHE PATHS /usr/include/trilinos)
find_path(HETCHECK_KOKKOS4_HEADERS Kokkos_Core.hpp NO_DEFAULT_PATH NO_CACHE
          PATHS $ENV{HETCHECK_KOKKOS4_ROOT}/include)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

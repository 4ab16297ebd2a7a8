// Read before every HIP source that is parsed with an installed SDK.
#pragma clang system_header

#include <__clang_hip_runtime_wrapper.h>
#include <hip/hip_runtime.h>

// The half-precision functions of older releases expect the compiler to declare these.
extern "C" {
typedef _Float16 __hetcheck_half2 __attribute__((ext_vector_type(2)));
__device__ _Float16 __llvm_amdgcn_rcp_f16(_Float16);
__device__ __hetcheck_half2 __llvm_amdgcn_rcp_2f16(__hetcheck_half2);
}

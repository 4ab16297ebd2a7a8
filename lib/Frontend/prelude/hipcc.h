// Read before every HIP source that is parsed with an installed SDK.
#pragma clang system_header

// Older releases of HIP expect the compiler to define these.
#ifndef __AMDGCN_WAVEFRONT_SIZE
#define __AMDGCN_WAVEFRONT_SIZE 64
#endif
#ifndef __AMDGCN_WAVEFRONT_SIZE__
#define __AMDGCN_WAVEFRONT_SIZE__ 64
#endif

#include <__clang_hip_runtime_wrapper.h>
#include <hip/hip_runtime.h>

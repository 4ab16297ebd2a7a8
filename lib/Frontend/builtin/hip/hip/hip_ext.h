// A launch that records events around its kernel.
#pragma once
#include "hip_runtime.h"

#define hipExtAnyOrderLaunch 0x01
#define hipExtLaunchKernelGGL(kernel, grid, block, shared, stream, start, stop, flags, ...) \
  do { \
    if (hipEvent_t __start = (start)) (void)hipEventRecord(__start, stream); \
    hipLaunchKernelGGL(HIP_KERNEL_NAME(kernel), grid, block, shared, stream, ##__VA_ARGS__); \
    if (hipEvent_t __stop = (stop)) (void)hipEventRecord(__stop, stream); \
  } while (0)

// For programs whose kernel is loaded from a module, and so has no source.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda.h>

/// Starts `kernel` on a new array of `n` floats.
inline CUdeviceptr launchOnNewArray(CUfunction kernel, int n) {
  CUdeviceptr out;
  cuMemAlloc(&out, n * sizeof(float));
  void *arguments[] = {&out, &n};
  cuLaunchKernel(kernel, (n + 63) / 64, 1, 1, 64, 1, 1, 0, 0, arguments, 0);
  return out;
}

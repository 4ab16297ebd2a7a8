// Lanes 0 and 1 of each wavefront both store to its slot, whether warpSize is 32 or 64.
// Repaired: one lane of each wavefront stores to its slot, and there is room for a warpSize of 32
// or 64.
#include <hip/hip_runtime.h>
constexpr int kBlock = 256, kMaxWaves = kBlock / 32;

__global__ void wave_sums(float *out) {
  const int lane = threadIdx.x % warpSize;
  const int wave = threadIdx.x / warpSize;
  float v = 0.5f * threadIdx.x;
  for (int d = warpSize / 2; d > 0; d /= 2) v += __shfl_down(v, d);
#ifdef FIXED
  if (lane < 1)
#else
  if (lane <= 1)
#endif
    out[blockIdx.x * kMaxWaves + wave] = v; // expect: overlapping-write
}

int main() {
  float *out;
  hipMalloc(&out, 5 * kMaxWaves * sizeof(float));
  hipLaunchKernelGGL(wave_sums, dim3(5), dim3(kBlock), 0, nullptr, out);
  hipDeviceSynchronize();
  hipFree(out);
}

// The vector that is returned was only ever zeroed.
#include <vector>

__global__ void ramp(int *out) { out[threadIdx.x] = threadIdx.x; }

std::vector<int> makeRamp() {
  std::vector<int> result(64);
  int *out;
  cudaMalloc(&out, 64 * sizeof(int));
  ramp<<<1, 64>>>(out); // expect: missing-copy-back
#ifdef FIXED
  cudaMemcpy(result.data(), out, 64 * sizeof(int), cudaMemcpyDeviceToHost);
#endif
  cudaFree(out);
  return result;
}

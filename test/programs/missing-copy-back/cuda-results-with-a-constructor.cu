#include <cstdio>

struct Range {
  __host__ __device__ Range() {}
  float low, high;
};
__global__ void widen(Range *ranges) { ranges[threadIdx.x].high = threadIdx.x; }

int main() {
  Range *ranges, *found = new Range[1024];
  cudaMalloc(&ranges, 1024 * sizeof(Range));
  widen<<<1, 1024>>>(ranges);
#ifdef FIXED
  cudaMemcpy(found, ranges, 1024 * sizeof(Range), cudaMemcpyDeviceToHost);
#endif
  printf("%f\n", found[5].high); // expect: missing-copy-back
  cudaFree(ranges);
  delete[] found;
}

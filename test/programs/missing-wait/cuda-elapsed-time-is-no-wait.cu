// cudaEventElapsedTime fails on an unfinished event, and the program does not notice.
#include <cstdio>

__global__ void fill(int *out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  int *values;
  cudaEvent_t start, stop;
  cudaMallocManaged(&values, 64 * sizeof(int));
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  cudaEventRecord(start);
  fill<<<1, 64>>>(values);
  cudaEventRecord(stop);
  float time;
#ifdef FIXED
  if (cudaEventElapsedTime(&time, start, stop) != cudaSuccess) return 1;
#else
  cudaEventElapsedTime(&time, start, stop);
#endif
  printf("%d after %f ms\n", values[63], time); // expect: missing-wait // possible: missing-wait
}

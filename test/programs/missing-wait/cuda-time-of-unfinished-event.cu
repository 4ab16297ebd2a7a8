// The time between two events can be read only once both are complete.
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                                                \
  do {                                                                                             \
    const cudaError_t status = (call);                                                             \
    if (status != cudaSuccess) exit(1);                                                            \
  } while (0)

__global__ void fill(int *out) { out[threadIdx.x] = threadIdx.x; }

int main() {
  int *values;
  cudaEvent_t start, stop;
  CHECK(cudaMalloc(&values, 64 * sizeof(int)));
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  for (int round = 0; round < 100; ++round) {
    CHECK(cudaEventRecord(start));
    fill<<<1, 64>>>(values);
    CHECK(cudaEventRecord(stop));
#ifdef FIXED
    CHECK(cudaEventSynchronize(stop));
#else
    CHECK(cudaEventSynchronize(start));
#endif
    float time;
    CHECK(cudaEventElapsedTime(&time, start, stop)); // expect: missing-wait
    printf("%f ms\n", time);
  }
}

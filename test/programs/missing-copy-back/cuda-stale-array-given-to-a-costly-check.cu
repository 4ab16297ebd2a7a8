// The check is too long to follow, but it takes its array as a constant, and so reads it.
#include <cstdlib>

__global__ void twice(int *values) { values[blockIdx.x * 100 + threadIdx.x] *= 2; }

static int mix(int value, int depth) { return depth == 0 ? value : value * 31 + depth; }
#define FOUR(step) step step step step
static int checksum(const int *values, int n) {
  int sum = 0;
  for (int i = 0; i < n; ++i) { // expect: missing-copy-back
    FOUR(FOUR(FOUR(FOUR(FOUR(sum = mix(sum, 1);)))))
    sum += values[i];
  }
  return sum;
}

int main() {
  int *host = (int *)malloc(4000), *values;
  for (int i = 0; i < 1000; ++i) host[i] = i;
  cudaMalloc(&values, 4000);
  cudaMemcpy(values, host, 4000, cudaMemcpyHostToDevice);
  twice<<<10, 100>>>(values);
#ifdef FIXED
  cudaMemcpy(host, values, 4000, cudaMemcpyDeviceToHost);
#endif
  return checksum(host, 1000);
}

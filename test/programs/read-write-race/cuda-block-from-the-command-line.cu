// The number of warps in the block is an argument of the program. Repaired: a barrier.
#include <cstdlib>

__global__ void rotate(int *values) {
  const int next = values[(threadIdx.x + 1) % blockDim.x]; // expect: read-write-race
#ifdef FIXED
  __syncthreads();
#endif
  values[threadIdx.x] = next; // expect: read-write-race // says: warps =
}

int main(int, char **argv) {
  const int warps = atoi(argv[1]), threads = 32 * warps;
  int *values;
  cudaMalloc(&values, threads * sizeof(int));
  cudaMemset(values, 0, threads * sizeof(int));
  rotate<<<1, threads>>>(values);
}

// What the first kernel may have done is over by the time that the second writes the result.
#include <cstdlib>

__device__ int seedOf(int item);
__global__ void seed(int *states) { states[threadIdx.x] = seedOf(threadIdx.x); } // kernel: inconclusive
__global__ void draw(int *hits, const int *states) { hits[threadIdx.x] = states[threadIdx.x] & 1; }

int main() {
  int *host = (int *)calloc(64, sizeof(int)), *states, *hits;
  cudaMalloc(&states, 128 * sizeof(int));
  cudaMalloc(&hits, 64 * sizeof(int));
  seed<<<1, 128>>>(states);
  draw<<<1, 64>>>(hits, states);
#ifdef FIXED
  cudaMemcpy(host, hits, 64 * sizeof(int), cudaMemcpyDeviceToHost);
#endif
  return host[3]; // expect: missing-copy-back
}

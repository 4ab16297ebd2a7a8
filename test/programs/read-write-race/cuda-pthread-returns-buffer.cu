// The thread returns its input, which is then used as the output.
// Repaired: the thread returns a buffer of its own through pthread_join.
#include "../cuda_setup.h"
#include <pthread.h>

__global__ void add(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] += from[i];
}

__global__ void smooth(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) to[i] = from[i] + from[i + 1] + 1; // expect: read-write-race
}

static void *prepare(void *arg) {
  int *copy = zeros(128);
  add<<<2, 64>>>(copy, (int *)arg, 128);
  cudaDeviceSynchronize();
#ifdef FIXED
  return copy;
#else
  return arg;
#endif
}

int main() {
  int *in = zeros(128);
  void *out = in;
  pthread_t t;
  if (pthread_create(&t, nullptr, prepare, in)) return 1;
  pthread_join(t, &out);
  smooth<<<2, 64>>>((int *)out, in, 128);
  cudaDeviceSynchronize();
}

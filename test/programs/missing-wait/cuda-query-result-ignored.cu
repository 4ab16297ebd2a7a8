// A query proves nothing unless it succeeds.
#include <stdio.h>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

int main() {
  float *managed;
  cudaMallocManaged(&managed, 256 * sizeof(float));
  cudaEvent_t done;
  cudaEventCreate(&done);
  fill<<<1, 256>>>(managed, 256, 1);
  cudaEventRecord(done);
#ifdef FIXED
  bool ready = false;
  do {
    ready = cudaEventQuery(done) == cudaSuccess;
  } while (!ready);
#else
  if (cudaEventQuery(done) == cudaErrorNotReady) puts("still running");
#endif
  printf("%f\n", managed[0]); // expect: missing-wait // says: the host reads 'managed' while kernel 'fill' may still be writing it
}

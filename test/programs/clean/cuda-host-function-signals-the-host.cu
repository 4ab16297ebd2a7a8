// The host learns from a flag that the stream has got to a host function.
#include <stdio.h>
#include <atomic>

__global__ void fill(float *out, int n, float value) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = value + i;
}

static void signalDone(void *flag) { static_cast<std::atomic<bool> *>(flag)->store(true); }

int main() {
  float *managed;
  cudaMallocManaged(&managed, 256 * sizeof(float));
  std::atomic<bool> done{false};
  fill<<<1, 256>>>(managed, 256, 1);
  cudaLaunchHostFunc(0, signalDone, &done);
  while (!done.load()) {}
  printf("%f\n", managed[0]); // possible: missing-wait // says: if what may wait for it does not
}

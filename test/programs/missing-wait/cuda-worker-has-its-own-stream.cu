// The main thread waits for its own per-thread stream, which is not the one that the worker used.
// Repaired: the worker waits for its per-thread stream before it is joined.
#include <cuda_runtime.h>
#include <iostream>
#include <thread>
__global__ void cubes(long *v) {
  long i = threadIdx.x;
  v[i] = i * i * i;
}
static void worker(long *dev, long *pinned) {
  cubes<<<1, 96, 0, cudaStreamPerThread>>>(dev);
  cudaMemcpyAsync(pinned, dev, 96 * sizeof(long), cudaMemcpyDeviceToHost, cudaStreamPerThread);
#ifdef FIXED
  cudaStreamSynchronize(cudaStreamPerThread);
#endif
}

int main() {
  long *dev, *pinned;
  cudaMalloc(&dev, 96 * sizeof(long));
  cudaMallocHost(&pinned, 96 * sizeof(long));
  std::thread t(worker, dev, pinned);
  t.join();
  cudaStreamSynchronize(cudaStreamPerThread);
  std::cout << pinned[95] << std::endl; // expect: missing-wait
  cudaDeviceSynchronize();
  cudaFreeHost(pinned);
  cudaFree(dev);
}

// The host goes on with the count that it fetched, after the device's counter has been cleared.
__global__ void clear(int *counter) { *counter = 0; }
__global__ void expand(const int *open, int *counter) {
  if (open[blockIdx.x] != 0) atomicAdd(counter, 1);
}

int search(const int *open) {
  int *counter, count = 1, visited = 0;
  cudaMalloc(&counter, sizeof count);
  cudaMemcpy(counter, &count, sizeof count, cudaMemcpyHostToDevice);
  for (int level = 0; level < 3; ++level) {
    clear<<<1, 1>>>(counter);
    cudaDeviceSynchronize();
    visited += count; // expect: missing-copy-back // possible: missing-copy-back
    expand<<<64, 1>>>(open, counter);
#ifdef FIXED
    cudaMemcpy(&count, counter, sizeof count, cudaMemcpyDeviceToHost);
#endif
  }
  cudaFree(counter);
  return visited;
}

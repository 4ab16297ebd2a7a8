// CUDA 13 has dropped these forms, and programs that use them are checked all the same.
__global__ void fill(int *out) { out[threadIdx.x] = 1; }

int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (!device.deviceOverlap) return 0;
  int *values;
  cudaMallocManaged(&values, 256);
  cudaMemAdvise(values, 256, cudaMemAdviseSetPreferredLocation, 0);
  fill<<<1, 64>>>(values);
  cudaMemPrefetchAsync(values, 256, cudaCpuDeviceId);
#ifdef FIXED
  cudaThreadSynchronize();
#endif
  return values[0]; // expect: missing-wait // says: the host reads 'values' while kernel 'fill' may still be writing it
}

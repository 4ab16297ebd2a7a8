// The block that the occupancy query suggests is no larger than the limit that it is given.
__global__ void mirror(int *values) {
  __shared__ int staged[128];
  staged[threadIdx.x] = values[threadIdx.x];
  __barrier_sync(0);
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

int main() {
  int *values, blocks, threads;
  cudaMalloc(&values, 128 * sizeof(int));
  cudaMemset(values, 0, 128 * sizeof(int));
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, mirror, 0, 128);
  mirror<<<1, threads>>>(values);
  cudaDeviceSynchronize();
}

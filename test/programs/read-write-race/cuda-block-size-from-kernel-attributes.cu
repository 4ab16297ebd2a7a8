// The block is as large as the kernel's registers allow.
__global__ void smooth(float *data) {
  __shared__ float tile[18][32];
  const int x = threadIdx.x, y = threadIdx.y + 1, rows = blockDim.y;
  tile[y][x] = data[y * 32 + x];
  if (y == 1) tile[0][x] = tile[rows + 1][x] = 0;
#ifdef FIXED
  __syncthreads();
#endif
  data[y * 32 + x] = tile[y - 1][x] + tile[y + 1][x]; // expect: read-write-race
}

void run(float *data) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, smooth);
  const int threads = attributes.maxThreadsPerBlock < 512 ? attributes.maxThreadsPerBlock : 512;
  smooth<<<1, dim3(32, threads / 32)>>>(data);
}

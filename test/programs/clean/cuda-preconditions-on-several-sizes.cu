// Each is correct when its sizes are in the order that their roles imply.
__global__ void volume(char *base, size_t row, size_t slice, int width, int depth) { // kernel: inconclusive
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  for (int z = 0; z < depth && x < width; ++z) base[z * slice + blockIdx.y * row + 4 * x] = x;
}
__global__ void left_edge(float *image, int width, int radius) { // kernel: inconclusive
  for (int x = 0; x <= radius; ++x) image[threadIdx.x * width + x] += 1;
}
__global__ void steps(float *data, int count) { // kernel: inconclusive
  __shared__ float tile[64];
  tile[threadIdx.x] = data[threadIdx.x];
  for (int step = 0; step < count; ++step) __syncthreads();
  data[threadIdx.x] = tile[63 - threadIdx.x];
}
__global__ void row_for_each_warp(float *sums) { // kernel: inconclusive
  const int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
  if (threadIdx.x % 32 == 0) sums[row] += 1;
}

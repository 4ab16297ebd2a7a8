// Each is correct when its sizes are in the order that their roles imply.
__global__ void volume(char *base, size_t row, size_t slice, int width, int depth) { // provedIf: slice >= 4 * width - 3; row + slice >= 4 * width + slice * depth - 3
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  for (int z = 0; z < depth && x < width; ++z) base[z * slice + blockIdx.y * row + 4 * x] = x; // possible: overlapping-write
}
__global__ void left_edge(float *image, int width, int radius) { // provedIf: width > radius
  for (int x = 0; x <= radius; ++x) image[threadIdx.x * width + x] += 1; // possible: overlapping-write // says: unless width > radius
}
__global__ void steps(float *data, int count) { // kernel: inconclusive
  __shared__ float tile[64];
  tile[threadIdx.x] = data[threadIdx.x];
  for (int step = 0; step < count; ++step) __syncthreads();
  data[threadIdx.x] = tile[63 - threadIdx.x]; // possible: read-write-race
}
__global__ void row_for_each_warp(float *sums) { // provedIf: blockDim.x / 32 >= (blockDim.x + 31) / 32
  const int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
  if (threadIdx.x % 32 == 0) sums[row] += 1; // possible: overlapping-write // says: unless blockDim.x / 32 >= (blockDim.x + 31) / 32
}

// The radius fits the picture, which nothing in sight shows.
int setting(int key);

__global__ void edge(int *sums, const int *image, int width, int radius) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= width) return;
  for (int y = 0; y <= radius; ++y) atomicAdd(sums, image[(y + radius) * width + x]);
}

int main() {
  const int width = setting(0), height = setting(1), radius = setting(2) ? setting(3) : 14;
  int *sums, *image;
  cudaMalloc(&sums, sizeof(int));
  cudaMalloc(&image, width * height * sizeof(int));
  cudaMemset(sums, 0, sizeof(int));
  cudaMemset(image, 0, width * height * sizeof(int));
  edge<<<(width + 63) / 64, 64>>>(sums, image, width, radius);
  cudaDeviceSynchronize();
}

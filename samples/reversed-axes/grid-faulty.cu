// The grid lists the rows first, so the right-hand part of a wide image is never cleared.
__global__ void clear(float *image, int rows, int columns) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y < rows) image[y * columns + x] = 0;
}

int main() {
  const int rows = 480, columns = 640;
  float *image;
  cudaMalloc(&image, rows * columns * sizeof(float));
  clear<<<dim3(rows / 16, columns / 16), dim3(16, 16)>>>(image, rows, columns);
}

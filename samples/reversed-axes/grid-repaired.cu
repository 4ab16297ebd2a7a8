// The grid lists x, the columns, first.
__global__ void clear(float *image, int rows, int columns) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y < rows) image[y * columns + x] = 0;
}

int main() {
  const int rows = 480, columns = 640;
  float *image;
  cudaMalloc(&image, rows * columns * sizeof(float));
  clear<<<dim3(columns / 16, rows / 16), dim3(16, 16)>>>(image, rows, columns);
}

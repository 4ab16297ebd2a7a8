// A function with no caller builds its grid from (rows, columns).
__global__ void clear(float *image, int rows, int columns) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y < rows) image[y * columns + x] = 0; // expect: reversed-axes
}

static unsigned blocks(int count, unsigned side) { return (count + side - 1) / side; }

void clearImage(float *image, int rows, int columns) {
  const dim3 block(32, 8);
#ifdef FIXED
  const dim3 grid(blocks(columns, block.x), blocks(rows, block.y));
#else
  const dim3 grid(blocks(rows, block.y), blocks(columns, block.x));
#endif
  clear<<<grid, block>>>(image, rows, columns);
}

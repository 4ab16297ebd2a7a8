// Both sides come from one argument, so the matrix is square and either may be its stride.
#include <cstdlib>
#include <cuda_runtime.h>

__global__ void number(int *cells, int rows, int columns) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < columns && y < rows) cells[y * rows + x] = x;
}

int main(int, char **argv) {
  const int rows = atoi(argv[1]);
  const int columns = atoi(argv[1]);
  if (rows < 1 || columns < 1 || rows > 4096) return 1;
  int *cells;
  cudaMalloc(&cells, rows * columns * sizeof(int));
  number<<<dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(cells, rows, columns);
  cudaFree(cells);
}

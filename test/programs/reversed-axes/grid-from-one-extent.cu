// Both sides of the grid are computed from the rows, so a wide matrix is copied only in part.
constexpr int Rows = 64, Columns = 32;

__global__ void copy(const float *from, float *to, int rows, int columns) {
  const int row = blockIdx.x * Rows + threadIdx.x, first = blockIdx.y * Columns;
  if (row >= rows) return;
  for (int j = 0; j < Columns && first + j < columns; ++j) // expect: reversed-axes // says: computed from the extent of
    to[(first + j) * rows + row] = from[(first + j) * rows + row];
}

void copyMatrix(const float *from, float *to, int rows, int columns) {
#ifdef FIXED
  const dim3 grid((rows + Rows - 1) / Rows, (columns + Columns - 1) / Columns);
#else
  const dim3 grid((rows + Rows - 1) / Rows, (rows + Columns - 1) / Columns);
#endif
  copy<<<grid, Rows>>>(from, to, rows, columns);
}

// Only the square part is meant.
__global__ void clearDiagonal(float *matrix, int rows, int columns) {
  const int row = blockIdx.x * 16 + threadIdx.x, column = blockIdx.y * 16 + threadIdx.y;
  if (row < rows && column < columns && row == column) matrix[column * rows + row] = 0;
}

void clearMatrixDiagonal(float *matrix, int rows, int columns) {
  const int side = ((rows < columns ? rows : columns) + 15) / 16;
  clearDiagonal<<<dim3(side, side), dim3(16, 16)>>>(matrix, rows, columns);
}

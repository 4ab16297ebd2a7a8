// The bias has one element for each column, and is read with the row.
__global__ void addBias(float *matrix, const float *bias, int rows, int columns) {
  const int merged = blockIdx.x * 128 + threadIdx.x;
  if (merged >= rows * columns) return;
#ifdef FIXED
  matrix[merged] += bias[merged % columns];
#else
  matrix[merged] += bias[merged / columns]; // expect: out-of-bounds
#endif
}

int main() {
  const int rows = 90, columns = 13;
  float *matrix, *bias;
  cudaMalloc(&matrix, rows * columns * sizeof(float));
  cudaMalloc(&bias, columns * sizeof(float));
  cudaMemset(matrix, 0, rows * columns * sizeof(float));
  cudaMemset(bias, 0, columns * sizeof(float));
  addBias<<<(rows * columns + 127) / 128, 128>>>(matrix, bias, rows, columns);
}

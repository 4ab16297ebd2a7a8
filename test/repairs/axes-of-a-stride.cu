__global__ void clear(float *table, int rows, int columns) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < columns && y < rows) table[y * rows + x] = x; //-
  if (x < columns && y < rows) table[y * columns + x] = x; //+
}
void run() {
  float *table;
  cudaMalloc(&table, 96 * 160 * sizeof(float));
  clear<<<dim3(10, 6), dim3(16, 16)>>>(table, 96, 160);
}

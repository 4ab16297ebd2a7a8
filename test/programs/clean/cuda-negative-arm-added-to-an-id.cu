// The sum is unsigned and wraps, which brings the last threads back to the first columns.
__global__ void edges(int *out) {
  __shared__ int row[40];
  const int column = threadIdx.x + (threadIdx.x < 2 ? 32 : -4);
  row[column + 2] = threadIdx.x;
  out[threadIdx.x] = (column + 2) / 2 < 20 ? row[column + 2] : row[1000];
}

int main() {
  int *out;
  cudaMalloc(&out, 4 * sizeof(int));
  edges<<<1, 4>>>(out);
}

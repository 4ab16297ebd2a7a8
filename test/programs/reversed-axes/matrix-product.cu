// A is m x k, and is indexed as if its rows were m long.
__global__ void multiply(const float *a, const float *b, float *c, int m, int n, int k) {
  const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
  if (row >= m || column >= n) return;
  float sum = 0;
  for (int i = 0; i < k; ++i)
#ifdef FIXED
    sum += a[row * k + i] * b[i * n + column];
#else
    sum += a[row * m + i] * b[i * n + column]; // expect: reversed-axes // says: but is built for 200 x 300; it multiplies by 300 where 200 belongs
#endif
  c[row * n + column] = sum;
}

static float *matrix(int rows, int columns) {
  float *data;
  cudaMalloc(&data, sizeof(float) * rows * columns);
  cudaMemset(data, 0, sizeof(float) * rows * columns);
  return data;
}

int main() {
  const int m = 300, n = 100, k = 200;
  multiply<<<dim3((n + 15) / 16, (m + 15) / 16), dim3(16, 16)>>>(matrix(m, k), matrix(k, n),
                                                                 matrix(m, n), m, n, k);
}

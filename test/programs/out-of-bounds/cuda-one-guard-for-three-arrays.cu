// The last block overruns all three arrays, which is one finding. Repaired: a guard.
#include <cstdlib>

__global__ void add(const float *x, const float *y, double *sum, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef FIXED
  if (i >= count) return;
#endif
  const float left = x[i]; // expect: out-of-bounds // says: also: thread
  const float right = y[i]; // expect: out-of-bounds
  sum[i] = left + right; // expect: out-of-bounds
}

int main(int, char **argv) {
  const int length = atoi(argv[1]);
  float *x, *y;
  double *sum;
  cudaMalloc(&x, length * sizeof(float));
  cudaMalloc(&y, length * sizeof(float));
  cudaMalloc(&sum, length * sizeof(double));
  cudaMemset(x, 0, length * sizeof(float));
  cudaMemset(y, 0, length * sizeof(float));
  add<<<(length + 255) / 256, 256>>>(x, y, sum, length);
}

#include <cstdio>
#include <cstdlib>
__global__ void solve(float *x) { x[blockIdx.x * 256 + threadIdx.x] = 1; }
void makeMatrix(int *starts, int *columns, int n) {
  starts[0] = 0;
  for (int i = 0; i < n; ++i) {
    starts[i + 1] = starts[i] + (i == 0 ? 1 : 2);
    for (int j = starts[i]; j < starts[i + 1]; ++j) columns[j] = i - (j - starts[i]);
  }
}
int main() {
  const int n = 4096;
  int *starts = (int *)malloc((n + 1) * sizeof(int)), *columns = (int *)malloc(2 * n * sizeof(int));
  float *x, *onDevice, sum = 0;
  makeMatrix(starts, columns, n);
  cudaMallocHost(&x, n * sizeof(float));
  cudaMalloc(&onDevice, n * sizeof(float));
  solve<<<n / 256, 256>>>(onDevice);
  cudaMemcpyAsync(x, onDevice, n * sizeof(float), cudaMemcpyDeviceToHost);
#ifdef FIXED
  cudaStreamSynchronize(0);
#endif
  for (int i = 0; i < n; ++i)
    for (int j = starts[i]; j < starts[i + 1]; ++j) sum += x[columns[j]]; // expect: missing-wait
  printf("%f\n", sum);
}

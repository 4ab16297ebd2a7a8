#include <cstdio>
#include <cstdlib>

int countRecords();

__global__ void measure(float *distances, int n) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) distances[i] = n - i;
}

int main() {
  const int n = countRecords();
  if (n < 1) return 1;
  float *onDevice, *distances = (float *)malloc(n * sizeof(float));
  cudaMalloc(&onDevice, n * sizeof(float));
  measure<<<(n + 255) / 256, 256>>>(onDevice, n);
#ifdef FIXED
  cudaMemcpy(distances, onDevice, n * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  for (int i = 0; i < n; ++i)
    if (distances[i] < distances[0]) distances[0] = distances[i]; // expect: missing-copy-back
  printf("%f\n", distances[0]);
}

// The size stays 0 if the loader fails, and the program goes on only if it does not.
#include <cstdio>
#include <cstdlib>

int checkBanner(FILE *file), checkType(FILE *file);

int readSize(FILE *file, int *rows) {
  *rows = 0;
  if (checkBanner(file) != 0 || checkType(file) != 0) return 1;
  char line[80];
  do {
    if (!std::fgets(line, sizeof line, file)) return 2;
  } while (line[0] == '%');
  return std::sscanf(line, "%d", rows) == 1 ? 0 : 3;
}

__global__ void fill(float *out, int rows, float value) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows) out[i] = value;
}

int main() {
  int rows;
  if (readSize(stdin, &rows) != 0) return 1;
  float *host = (float *)std::malloc(rows * sizeof(float)), *device;
  cudaMalloc(&device, rows * sizeof(float));
  fill<<<(rows + 63) / 64, 64>>>(device, rows, 1);
  cudaMemcpy(host, device, rows * sizeof(float), cudaMemcpyDeviceToHost);
  for (int i = 0; i < rows; ++i) std::printf("%f\n", host[i]);
  fill<<<(rows + 63) / 64, 64>>>(device, rows, 2);
#ifdef FIXED
  cudaMemcpy(host, device, rows * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  for (int i = 0; i < rows; ++i) std::printf("%f\n", host[i]); // expect: missing-copy-back
}

// Fields, columns, diagonals, windows and raw bytes.
#include <vector>

void window(float *to, size_t toPitch, size_t width, size_t height, size_t x, size_t y, size_t w,
            size_t h) {
  float *image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, width * sizeof(float), height);
  cudaMemset2D(image, pitch, 0, width * sizeof(float), height);
  cudaMemcpy2D(to, toPitch, reinterpret_cast<char *>(image) + y * pitch + x * sizeof(float), pitch,
               w * sizeof(float), h, cudaMemcpyDeviceToDevice);
}

int main() {
  const int n = 40;
  std::vector<float> host(n * n);
  float *matrix;
  size_t pitch;
  cudaMallocPitch(&matrix, &pitch, n * sizeof(float), n);
  cudaMemset2D(matrix, pitch, 0, pitch, n);
  cudaMemset2D(matrix, pitch, 0, n * sizeof(float) / 4, n);
  cudaMemcpy2D(host.data(), sizeof(float), matrix + 3, pitch, sizeof(float), n,
               cudaMemcpyDeviceToHost);
  cudaMemcpy2D(host.data(), sizeof(float), matrix, pitch + sizeof(float), sizeof(float), n,
               cudaMemcpyDeviceToHost);

  cudaMemcpy2D(matrix, pitch, host.data(), 0, n * sizeof(float), 1, cudaMemcpyHostToDevice);

  float4 *points;
  cudaMalloc(&points, n * sizeof(float4));
  cudaMemset(points, 0, n * sizeof(float4));
  cudaMemcpy2D(host.data(), 12, points, sizeof(float4), 12, n, cudaMemcpyDeviceToHost);

  unsigned *packed;
  cudaMallocPitch(&packed, &pitch, 33 * 3, n);
  cudaMemcpy2D(packed, pitch, host.data(), 33 * 3, 33 * 3, n, cudaMemcpyHostToDevice); // possible: rect-geometry
}

// What is passed as a constant is read, be it a vector or bare bytes.
#include <cuda_runtime.h>
#include <vector>

void saveCurve(const std::vector<float> &points);
void saveBytes(const void *bytes, size_t size);

__global__ void bend(float *points) { points[threadIdx.x] += threadIdx.x; }
__global__ void stretch(float *points) { points[threadIdx.x] *= 3; }

int main() {
  const size_t bytes = 64 * sizeof(float);
  std::vector<float> curve(64, 1), line(64, 2);
  float *dCurve, *dLine;
  cudaMalloc(&dCurve, bytes);
  cudaMalloc(&dLine, bytes);
  cudaMemcpy(dCurve, curve.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(dLine, line.data(), bytes, cudaMemcpyHostToDevice);
  bend<<<1, 64>>>(dCurve);
  stretch<<<1, 64>>>(dLine);
#ifdef FIXED
  cudaMemcpy(curve.data(), dCurve, bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy(line.data(), dLine, bytes, cudaMemcpyDeviceToHost);
#endif
  saveCurve(curve);              // expect: missing-copy-back // says: 'bend'
  saveBytes(line.data(), bytes); // expect: missing-copy-back // says: 'stretch'
}

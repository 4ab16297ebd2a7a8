// In device pointer mode cublasSdot returns at once, and the host reads its mapped result.
// Repaired: In host pointer mode cublasSdot blocks until the result is there.
#include <cstdio>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <vector>

int main() {
  const std::vector<float> v(2000, 0.5f);
  float *x, *dot;
  cudaMalloc(&x, v.size() * sizeof(float));
  cudaHostAlloc(&dot, sizeof(float), cudaHostAllocMapped);
  cudaMemcpy(x, v.data(), v.size() * sizeof(float), cudaMemcpyHostToDevice);
  cudaStream_t s;
  cudaStreamCreate(&s);
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetStream(blas, s);
#ifdef FIXED
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST);
#else
  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
#endif
  cublasSdot(blas, 2000, x, 1, x, 1, dot);
  std::printf("x.x = %f\n", *dot); // expect: missing-wait // says: the host reads 'dot' while cublasSdot may still be writing it
  cublasDestroy(blas);
  cudaFree(x);
  cudaFreeHost(dot);
}

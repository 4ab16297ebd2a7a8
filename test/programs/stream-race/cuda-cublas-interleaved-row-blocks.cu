// The two row blocks of C share a row.
// Repaired: the row blocks of C interleave in memory but are disjoint.
#include "../cuda_setup.h"
#include <vector>
#include <cublas_v2.h>

static float *ones(int n) {
  std::vector<float> h(n, 1.f);
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  cudaMemcpy(p, h.data(), n * sizeof(float), cudaMemcpyHostToDevice);
  cudaDeviceSynchronize();
  return p;
}

int main() {
  float *A = ones(64 * 64), *B = ones(64 * 64), *C = ones(64 * 64);
  const float one = 1, zero = 0;
  for (int part = 0; part < 2; ++part) {
    cublasHandle_t h;
    cublasCreate(&h);
    cublasSetStream(h, newStream());
#ifdef FIXED
    int row = part * 32;
#else
    int row = part * 31;
#endif
    cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, 32, 64, 64, &one, A + row, 64, B, 64, &zero, C + row, 64); // expect: stream-race
  }
  cudaDeviceSynchronize();
}

// The device pointer mode is left on, so nrm2 does not block.
// Repaired: the saved host pointer mode is restored, so nrm2 blocks.
#include "../cuda_setup.h"
#include <cstdio>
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
  float *x = ones(64), *tmp = ones(1), *norm;
  cudaMallocHost(&norm, sizeof(float));
  cublasHandle_t h;
  cublasCreate(&h);
  cublasSetStream(h, newStream());
  cublasPointerMode_t saved;
#ifdef FIXED
  cublasGetPointerMode(h, &saved);
#endif
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
#ifndef FIXED
  cublasGetPointerMode(h, &saved);
#endif
  cublasSasum(h, 64, x, 1, tmp);
  cublasSetPointerMode(h, saved);
  cublasSnrm2(h, 64, x, 1, norm);
  printf("%f\n", *norm); // expect: missing-wait // says: the host reads 'norm' while cublasSnrm2 may still be writing it
  cublasDestroy(h);
}

// The handle moves to a second stream between the scal that writes x and the axpy that reads it.
// Repaired: the first stream is drained before the handle moves to the second.
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
__global__ void init(float *x, float *y) { x[threadIdx.x] = 1.f, y[threadIdx.x] = 2.f; }

int main() {
  const int n = 900;
  const float half = 0.5f;
  float *x, *y;
  hipMalloc(&x, n * sizeof(float));
  hipMalloc(&y, n * sizeof(float));
  init<<<1, n>>>(x, y);
  hipDeviceSynchronize();
  hipStream_t s[2];
  for (auto &each : s) hipStreamCreate(&each);
  hipblasHandle_t blas;
  hipblasCreate(&blas);
  hipblasSetStream(blas, s[0]);
  hipblasSscal(blas, n, &half, x, 1);
#ifdef FIXED
  hipStreamSynchronize(s[0]);
#endif
  hipblasSetStream(blas, s[1]);
  hipblasSaxpy(blas, n, &half, x, 1, y, 1); // expect: stream-race // says: hipblasSaxpy reads 'x' while hipblasSscal may still be writing it
  hipDeviceSynchronize();
  hipblasDestroy(blas);
  hipFree(x);
  hipFree(y);
}

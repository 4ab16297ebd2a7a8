// Only the forward plan is given the non-blocking stream, so the inverse transform overtakes the
// filter.
// Repaired: both plans run on the stream of the filter.
#include <cuda_runtime.h>
#include <cufft.h>
#define NX 256
#define NC (NX / 2 + 1)
__global__ void pulse(cufftReal *x) { x[threadIdx.x] = threadIdx.x < 8 ? 1.f : 0.f; }
__global__ void lowpass(cufftComplex *f) {
  if (threadIdx.x > 20) f[threadIdx.x] = make_float2(0.f, 0.f);
}

int main() {
  cufftReal *x, *y;
  cufftComplex *f;
  cudaMalloc(&x, NX * sizeof *x);
  cudaMalloc(&y, NX * sizeof *y);
  cudaMalloc(&f, NC * sizeof *f);
  cudaStream_t s;
  cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
  cufftHandle fwd, inv;
  cufftPlan1d(&fwd, NX, CUFFT_R2C, 1);
  cufftPlan1d(&inv, NX, CUFFT_C2R, 1);
  cufftSetStream(fwd, s);
#ifdef FIXED
  cufftSetStream(inv, s);
#endif
  pulse<<<1, NX, 0, s>>>(x);
  cufftExecR2C(fwd, x, f);
  lowpass<<<1, NC, 0, s>>>(f);
  cufftExecC2R(inv, f, y); // expect: stream-race // says: cufftExecC2R reads 'f' while cufftExecR2C may still be writing it
  cudaDeviceSynchronize();
  cufftDestroy(fwd);
  cufftDestroy(inv);
  cudaFree(x); cudaFree(y); cudaFree(f);
}

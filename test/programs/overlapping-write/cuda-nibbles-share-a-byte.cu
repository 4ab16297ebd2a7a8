// Two threads pack into one byte. All lanes store the same scale, and the caller keeps whole warps.
#include <cstdint>
#include <cuda_runtime.h>
struct block_q4 {
  float d;
  uint8_t qs[16];
};
__global__ void quant(const float *x, block_q4 *y, int64_t k) { // provedIf: stores of one value do not race
  const int64_t i = (int64_t)blockDim.x * blockIdx.x + threadIdx.x;
  if (i >= k) return;
  const int ib = i / 32, iq = i % 32;
  float amax = fabsf(x[i]);
  for (int m = 16; m > 0; m >>= 1) amax = fmaxf(amax, __shfl_xor_sync(0xffffffff, amax, m, 32));
  const int q = (int)roundf(x[i] * 7 / amax) + 8;
  y[ib].d = amax / 7; // possible: overlapping-write // says: if storing the same value is taken for a race
#ifdef FIXED
  const int hi = __shfl_down_sync(0xffffffff, q, 1);
  if (iq % 2 == 0) y[ib].qs[iq / 2] = q | hi << 4;
#else
  y[ib].qs[iq / 2] |= q << (4 * (iq % 2)); // expect: overlapping-write
#endif
}
void go(const float *x, void *y, int64_t k) { quant<<<(k + 255) / 256, 256>>>(x, (block_q4 *)y, k); }

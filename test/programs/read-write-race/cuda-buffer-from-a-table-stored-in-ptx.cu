// The last warp picks one of two buffers from a table, and stores to it by its 32-bit address.
__global__ void relay(int *out, int rounds) {
  __shared__ int raw[64];
  int *buffers[] = {raw, raw + 32};
  for (int round = 0; round < rounds; ++round) {
    if (threadIdx.x / 32 == 2)
      for (int i = int(threadIdx.x) - 64; i < 32; i += 32) {
        const unsigned at = __cvta_generic_to_shared(buffers[round & 1] + i);
        asm volatile("st.shared.u32 [%0], %1;" ::"r"(at), "r"(round)); // expect: read-write-race
      }
#ifdef FIXED
    __syncthreads();
#endif
    if (threadIdx.x < 32) out[threadIdx.x] += buffers[round & 1][threadIdx.x];
  }
}
void run(int *out, int rounds) { relay<<<1, 96>>>(out, rounds); }

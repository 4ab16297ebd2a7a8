// Lanes leave the loop at different times.
__global__ void flags(const int *in, unsigned *out, int count) {
#ifdef FIXED
  const int end = (count + 31) / 32 * 32;
#else
  const int end = count;
#endif
  for (int i = threadIdx.x; i < end; i += blockDim.x) {
    const unsigned set = __ballot_sync(0xffffffff, i < count && in[i] > 5); // expect: warp-mask // says: thread 32 calls __ballot_sync() with mask 0xffffffff
    if (i % 32 == 0) out[i / 32] = set;
  }
}
void run(const int *in, unsigned *out) { flags<<<1, 64>>>(in, out, 1000); }

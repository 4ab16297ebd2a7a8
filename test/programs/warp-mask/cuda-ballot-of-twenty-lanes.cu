// Twenty lanes vote, but the mask names only the first nineteen.
// Repaired: the mask names exactly the twenty lanes that vote.
#include <cuda_runtime.h>
__host__ __device__ constexpr unsigned lanesBelow(int n) { return (1u << n) - 1u; }

template <int Voters> __global__ void poll(unsigned *verdicts) {
  const int lane = threadIdx.x & 31, warp = threadIdx.x >> 5;
  if (lane < Voters) {
#ifdef FIXED
    const unsigned ayes = __ballot_sync(lanesBelow(Voters), (lane + warp) % 3 == 0);
#else
    const unsigned ayes = __ballot_sync(lanesBelow(Voters - 1), (lane + warp) % 3 == 0); // expect: warp-mask // says: thread 19 calls __ballot_sync() with mask 0x7ffff
#endif
    if (lane == 0) verdicts[warp] = __popc(ayes);
  }
}

int main() {
  unsigned *verdicts;
  cudaMalloc(&verdicts, 4 * sizeof(unsigned));
  poll<20><<<1, 128>>>(verdicts);
  cudaDeviceSynchronize();
  cudaFree(verdicts);
}

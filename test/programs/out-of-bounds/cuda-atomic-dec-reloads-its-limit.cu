// atomicDec wraps from 0 to its limit, so a limit of SLOTS yields an index one past the table.
// Repaired: With a limit of SLOTS - 1, atomicDec only yields indices inside the table.
#include <cuda_runtime.h>
enum { SLOTS = 24 };

__global__ void deal(unsigned *cursor, unsigned *load) { // kernel: inconclusive
#ifdef FIXED
  unsigned slot = atomicDec(cursor, SLOTS - 1);
#else
  unsigned slot = atomicDec(cursor, SLOTS);
#endif
  atomicAdd(load + slot, 1u); // expect: out-of-bounds // says: thread 24 of block 0 writes load[24], but load has 24 elements (96 bytes)
}

int main() {
  unsigned *cursor, *load;
  cudaMalloc(&cursor, sizeof *cursor);
  cudaMalloc(&load, SLOTS * sizeof *load);
  cudaMemset(cursor, 0, sizeof *cursor);
  cudaMemset(load, 0, SLOTS * sizeof *load);
  deal<<<3, 96>>>(cursor, load);
  cudaDeviceSynchronize();
  cudaFree(cursor);
  cudaFree(load);
}

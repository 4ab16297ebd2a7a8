// A shuffle of width 16 gives two teams of eight the same row, and both store to it.
// Repaired: a shuffle of width 8 gives each team of eight the row of its own leader.
#include <cuda_runtime.h>
static const int TEAM = 8;

__global__ void fill_rows(int *table) {
  int member = threadIdx.x % TEAM;
  int row = member == 0 ? threadIdx.x / TEAM : -1;
#ifdef FIXED
  row = __shfl_sync(0xffffffffu, row, 0, TEAM);
#else
  row = __shfl_sync(0xffffffffu, row, 0, 16);
#endif
  table[row * TEAM + member] = threadIdx.x; // expect: overlapping-write
}

int main() {
  int *table;
  cudaMalloc(&table, 64 * sizeof(int));
  fill_rows<<<1, 64>>>(table);
  cudaDeviceSynchronize();
  cudaFree(table);
  return 0;
}

// The second launch comes only if the file is not there.
#include <cstdio>

__global__ void tabulate(int *table, int share) { table[threadIdx.x / share] = threadIdx.x; } // expect: overlapping-write

int main() {
  int *table;
  cudaMalloc(&table, 64 * sizeof(int));
  tabulate<<<1, 64>>>(table, 1);
  if (FILE *cache = std::fopen("table.bin", "rb")) return std::fclose(cache);
#ifdef FIXED
  tabulate<<<1, 64>>>(table, 1);
#else
  tabulate<<<1, 64>>>(table, 2);
#endif
}

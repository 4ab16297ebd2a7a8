#include <cstdio>
#include <cstdlib>

bool wants(const char *what);
void (*hookFor(const char *what))();

__global__ void count(int *totals) { totals[threadIdx.x] = threadIdx.x; }

int main() {
  // What this runs cannot touch memory that is allocated after it.
  hookFor("start")();
  int *totals;
  cudaMalloc(&totals, 64 * sizeof(int));
  int *report = (int *)malloc(64 * sizeof(int));
  int *previous = (int *)malloc(64 * sizeof(int));
  count<<<1, 64>>>(totals);
#ifdef FIXED
  cudaMemcpy(report, totals, 64 * sizeof(int), cudaMemcpyDeviceToHost);
#endif
  if (wants("report")) printf("%d\n", report[0]); // expect: missing-copy-back
  // The switch may be off until there is a previous round.
  for (int round = 0; round < 2; ++round) {
    count<<<1, 64>>>(totals);
    if (wants("change")) printf("%d\n", previous[0]); // possible: missing-copy-back
    cudaMemcpy(previous, totals, 64 * sizeof(int), cudaMemcpyDeviceToHost);
  }
}

// The host fills `sums` through a table of pointers, while a result stays on the device.
#include <cstdio>
#include <cstdlib>

__global__ void count(float *cells) { cells[threadIdx.x] = threadIdx.x; }

struct Job {
  float *sum;
};

int main(int argc, char **) {
  float sums[1024], *cells;
  Job jobs[1024];
  for (int i = 0; i < argc; ++i) jobs[i].sum = sums + i;
  cudaMalloc(&cells, 8192);
  count<<<1, 1024>>>(cells);
  for (int i = 0; i < argc; ++i) *jobs[i].sum = i;
  printf("%f\n", sums[0]);
}

// The host prints what it has fetched, while a kernel clears the bins for the next round.
#include <cstdio>

const int Bins = 64;

__global__ void clear(int *bins) { bins[threadIdx.x] = 0; }
__global__ void tally(int *bins, int round) { atomicAdd(&bins[threadIdx.x * round % Bins], 1); }

int main() {
  int *bins, counts[Bins] = {1};
  cudaMalloc(&bins, sizeof counts);
  cudaMemcpy(bins, counts, sizeof counts, cudaMemcpyHostToDevice);
  for (int round = 1; round < 4; ++round) {
    tally<<<1, 256>>>(bins, round); // expect: missing-copy-back
#ifdef FIXED
    cudaMemcpy(counts, bins, sizeof counts, cudaMemcpyDeviceToHost);
    clear<<<1, Bins>>>(bins);
#endif
    cudaDeviceSynchronize();
    if (round < 3) printf("%d\n", counts[0]); // possible: missing-copy-back
  }
  cudaMemcpy(counts, bins, sizeof counts, cudaMemcpyDeviceToHost);
}

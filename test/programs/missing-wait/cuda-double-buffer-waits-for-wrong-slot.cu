// Each round refills one slot, after waiting for the upload of the round before last.
#include <stdio.h>
#include <stdlib.h>

int main(int, char **argv) {
  const int rounds = atoi(argv[1]), n = 4096;
  float *staging[2], *device;
  cudaEvent_t sent[2];
  cudaStream_t stream[2];
  cudaMalloc(&device, 2 * n * sizeof(float));
  for (int slot = 0; slot < 2; ++slot) {
    cudaMallocHost(&staging[slot], n * sizeof(float));
    cudaEventCreate(&sent[slot]);
    cudaStreamCreate(&stream[slot]);
  }
  for (int round = 0, slot = 0; round < rounds; ++round, slot ^= 1) {
#ifdef FIXED
    cudaEventSynchronize(sent[slot]);
#else
    if (round > 2) cudaEventSynchronize(sent[slot]);
#endif
    for (int i = 0; i < n; ++i) staging[slot][i] = round; // expect: missing-wait
    cudaMemcpyAsync(device + slot * n, staging[slot], n * sizeof(float), cudaMemcpyHostToDevice,
                    stream[slot]);
    cudaEventRecord(sent[slot], stream[slot]);
  }
  cudaDeviceSynchronize();
  staging[0][0] = staging[1][0] = 0;
}

// The length of a stage comes from floating point in a loop of the host, and is not known. The
// first stages have lengths that are.
#include <cmath>

__global__ void step(int *keys, int length) { // kernel: inconclusive
  const size_t i = blockIdx.x * 256 + threadIdx.x;
  const int half = length / 2;
#ifdef FIXED
  if (i >= length * (int)(i / length) + half) return;
#endif
  if (keys[i] <= keys[i + half]) return; // expect: read-write-race|overlapping-write // possible: read-write-race
  const int own = keys[i];               // expect: read-write-race|overlapping-write // possible: read-write-race
  keys[i] = keys[i + half];              // expect: read-write-race|overlapping-write // possible: read-write-race|overlapping-write
  keys[i + half] = own;                  // expect: read-write-race|overlapping-write // possible: read-write-race|overlapping-write
}

void sort(int *keys, int bits) {
  const int count = pow(2, bits);
  for (int round = 0; round < bits; ++round)
    for (int stage = round; stage >= 0; --stage)
      step<<<count / 256, 256>>>(keys, pow(2, stage + 1));
}

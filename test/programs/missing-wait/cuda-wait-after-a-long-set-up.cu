// A set-up function that is too long to follow leaves the rest of the program to be checked.
#include <cstdio>

#define FOUR(x) x x x x
static unsigned mix(unsigned seed) {
  for (int round = 0; round < 8; ++round) {
    FOUR(FOUR(seed = seed % 7 ? seed * 5 + 1 : seed + 3;))
  }
  return seed;
}
static unsigned mixOften(unsigned seed) {
  FOUR(FOUR(FOUR(seed = mix(seed);)))
  return seed;
}
static unsigned prepare(unsigned seed) {
  FOUR(FOUR(FOUR(seed = mixOften(seed);)))
  return seed;
}

__global__ void fill(unsigned *out, unsigned value) { out[threadIdx.x] = value; }

int main() {
  const unsigned seed = prepare(1);
  unsigned *values;
  cudaMallocManaged(&values, 64 * sizeof(unsigned));
  fill<<<1, 64>>>(values, seed);
#ifdef FIXED
  cudaDeviceSynchronize();
#endif
  printf("%u\n", values[3]); // expect: missing-wait
}

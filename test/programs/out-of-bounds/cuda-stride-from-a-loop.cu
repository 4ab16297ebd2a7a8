// The loop takes the stride no further than the array allows, in a way that is not followed.
__global__ void clearTail(int *sums, unsigned stride) { sums[stride - 1] = sums[4095 - stride] = 0; }

void scan(unsigned fan) {
  unsigned stride = 1;
  for (unsigned left = 2048; left >= fan && fan > 1; left /= fan) stride *= fan;
  int *sums;
  cudaMalloc(&sums, 4096 * sizeof(int));
  clearTail<<<1, 1>>>(sums, stride);
}

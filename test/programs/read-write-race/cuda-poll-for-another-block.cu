// A poll orders the block that raised this flag, and no other.
__global__ void gather(volatile int *value, volatile int *flags, int *out) {
  if (blockIdx.x < 2) {
    value[blockIdx.x] = 7; // expect: read-write-race
    __threadfence();
    flags[blockIdx.x] = 1;
    return;
  }
  while (flags[0] == 0) {}
#ifdef FIXED
  while (flags[1] == 0) {}
#endif
  __threadfence();
  *out = value[0] + value[1];
}
void run() {
  int *value, *flags, *out;
  cudaMalloc(&value, 2 * sizeof(int));
  cudaMalloc(&flags, 2 * sizeof(int));
  cudaMalloc(&out, sizeof(int));
  cudaMemset(flags, 0, 2 * sizeof(int));
  gather<<<3, 1>>>(value, flags, out);
}

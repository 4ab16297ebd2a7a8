// Nothing keeps the first warp from arriving for two rounds before the second comes at all.
__global__ void pace(int *out) { // provedIf: no warp comes to the barrier at line 7 twice in one phase
  __shared__ int values[3][32];
  for (int round = 0; round < 3; ++round)
    if (threadIdx.x < 32) {
      values[round][threadIdx.x] = round;
      asm volatile("bar.arrive 1, 64;");
    } else {
      asm volatile("bar.sync 1, 64;");
      out[threadIdx.x] += values[round][threadIdx.x - 32];
    }
}
void run(int *out) { pace<<<1, 64>>>(out); }

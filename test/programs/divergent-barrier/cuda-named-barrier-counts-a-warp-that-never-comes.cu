// Two warps of three come, and the third waits for them elsewhere.
#ifdef FIXED
#define THREADS "64"
#else
#define THREADS "96"
#endif
__global__ void team(int *out) {
  if (threadIdx.x >= 32) asm volatile("bar.sync 1, " THREADS ";"); // expect: divergent-barrier
  __syncthreads(); // expect: divergent-barrier
  out[threadIdx.x] = 1;
}
void run(int *out) { team<<<1, 96>>>(out); }

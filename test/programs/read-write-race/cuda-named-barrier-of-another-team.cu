// Each team of 64 has a barrier of its own, which says nothing of the other team.
__global__ void teams(int *out) {
  __shared__ int box[128];
  box[threadIdx.x] = threadIdx.x; // expect: read-write-race
  asm volatile("bar.sync %0, 64;" ::"r"(1 + threadIdx.x / 64) : "memory");
#ifdef FIXED
  out[threadIdx.x] = box[threadIdx.x ^ 32];
#else
  out[threadIdx.x] = box[threadIdx.x ^ 64];
#endif
}
void run(int *out) { teams<<<1, 128>>>(out); }

// An arrival orders what came before it, and nothing that follows.
__global__ void handOver(int *out) {
  __shared__ int box[32];
  if (threadIdx.x < 32) {
#ifdef FIXED
    box[threadIdx.x] = threadIdx.x;
    asm volatile("bar.arrive 2, 64;" ::: "memory");
#else
    asm volatile("bar.arrive 2, 64;" ::: "memory");
    box[threadIdx.x] = threadIdx.x; // expect: read-write-race
#endif
  } else if (threadIdx.x < 64) {
    asm volatile("bar.sync 2, 64;" ::: "memory");
    out[threadIdx.x] = box[threadIdx.x - 32];
  }
}
void run(int *out) { handOver<<<1, 128>>>(out); }

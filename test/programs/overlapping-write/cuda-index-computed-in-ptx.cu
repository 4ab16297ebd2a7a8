// The row is a field of the thread's id, and one bit too few of it is taken.
#ifdef FIXED
#define BITS 3
#else
#define BITS 2
#endif
__global__ void place(int *out) {
  unsigned lane, row, index;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("bfe.u32 %0, %1, 5, %2;" : "=r"(row) : "r"(threadIdx.x), "n"(BITS));
  asm("mad.lo.u32 %0, %1, 32, %2;" : "=r"(index) : "r"(row), "r"(lane));
  out[index] = threadIdx.x; // expect: overlapping-write
}
void run(int *out) { place<<<1, 256>>>(out); }

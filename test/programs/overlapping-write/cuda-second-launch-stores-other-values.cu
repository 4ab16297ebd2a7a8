// All threads store 0 in the first launch, and values of their own in the second.
#ifdef FIXED
constexpr int Threads = 1;
#else
constexpr int Threads = 32;
#endif
__global__ void mark(int *out, int scale) { *out = scale * threadIdx.x; } // expect: overlapping-write
void run(int *out) {
  mark<<<1, Threads>>>(out, 0);
  mark<<<1, Threads>>>(out, 1);
}

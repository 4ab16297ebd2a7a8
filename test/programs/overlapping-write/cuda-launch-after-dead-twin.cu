// The first launch can never happen, and says nothing about the second.
#ifdef FIXED
constexpr int Threads = 1;
#else
constexpr int Threads = 32;
#endif
__global__ void mark(int *out, int) { *out = threadIdx.x; } // expect: overlapping-write // says: thread 0 and thread 1 both write out[0]
void run(int *out, int x, int y, int z) {
  if (x < y && y < z && z < x) mark<<<1, Threads>>>(out, 0);
  mark<<<1, Threads>>>(out, 0);
}

// A caller may ask for no more levels than a row holds.
#ifdef FIXED
const int Row = 5;
#else
const int Row = 1;
#endif

__global__ void walk(unsigned level, int *out) { // kernel: inconclusive
  __shared__ int paths[2048];
  int *path = paths + threadIdx.x * Row;
  for (unsigned l = 0; l <= level; ++l)
    path[l] = threadIdx.x; // expect: overlapping-write // possible: overlapping-write|out-of-bounds
}

void solve(unsigned depth, int *out) {
  for (unsigned level = 1;;) {
    walk<<<4, 256>>>(level, out);
    if (++level == depth) break;
  }
}

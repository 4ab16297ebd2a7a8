// A jump out of a scope runs its destructors, and one past it does not.
#include <cstdio>
struct Finish {
  ~Finish() { cudaDeviceSynchronize(); }
};
__global__ void answer(int *out) { *out = 42; }
int main() {
  int *value;
  cudaMallocManaged(&value, sizeof *value);
  answer<<<1, 1>>>(value);
#ifndef FIXED
  goto report;
#endif
  {
    Finish finish;
    goto report;
  }
report:
  printf("%d\n", *value); // expect: missing-wait
}

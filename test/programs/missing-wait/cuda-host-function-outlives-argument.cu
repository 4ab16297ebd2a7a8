// A host function is given a variable that ends before the function runs.
#include <stdio.h>

static void report(void *text) { printf("%d\n", *static_cast<int *>(text)); }

static void announce(cudaStream_t stream, int step) {
  int copy = step;
  cudaLaunchHostFunc(stream, report, &copy); // expect: missing-wait
#ifdef FIXED
  cudaStreamSynchronize(stream);
#endif
}

int main() {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  announce(stream, 1);
  cudaDeviceSynchronize();
}

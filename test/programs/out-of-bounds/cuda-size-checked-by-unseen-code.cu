// The functions with no source may end the program, but the last two tests do not exclude the fault.
#include <cstdlib>
#include <cuda_runtime.h>

void require(bool holds);
void fatal(const char *message);

__global__ void first(float *values) {
  values[blockIdx.x * 256 + threadIdx.x] = 1; // possible: out-of-bounds // says: refuses such inputs
}

__global__ void second(float *values) {
  values[blockIdx.x * 256 + threadIdx.x] = 2; // possible: out-of-bounds // says: refuses such inputs
}

__global__ void third(float *values, int count) {
  const int i = blockIdx.x * 256 + threadIdx.x;
#ifdef FIXED
  if (i >= count) return;
#endif
  values[i] = 3; // expect: out-of-bounds
}

static float *allocate(int count) {
  float *values;
  cudaMalloc(&values, count * sizeof(float));
  return values;
}

int main(int, char **argv) {
  const int a = atoi(argv[1]), b = atoi(argv[2]), c = atoi(argv[3]);
  require(a % 256 == 0);
  if (b % 256 != 0) fatal("b must fill whole blocks");
  require(c > 0);
  first<<<(a + 255) / 256, 256>>>(allocate(a));
  second<<<(b + 255) / 256, 256>>>(allocate(b));
  if (c > 1) {
    third<<<(c + 255) / 256, 256>>>(allocate(c), c);
    fatal("only one element is supported so far");
  }
}

// A call that is not followed may throw, and the code after setjmp may run again.
#include <csetjmp>
#include <string>

#ifdef FIXED
const int fallback = 1;
#else
const int fallback = 0;
#endif

__global__ void afterOwnCall(int *out, int stride) { // unproved: the stride is 0 if it throws
  out[threadIdx.x * stride] = threadIdx.x;
}
__global__ void afterParsing(int *out, int stride) { // unproved: the same
  out[threadIdx.x * stride] = threadIdx.x;
}
__global__ void afterSafeCall(int *out, int stride) { out[threadIdx.x * stride] = threadIdx.x; }
__global__ void onRetry(int *out, int stride) { // unproved: the stride is 0 the second time
  out[threadIdx.x * stride] = threadIdx.x;
}

void loadSettings();
void printSettings() noexcept;
static std::jmp_buf retry;
static int retryStride = 1;

int main(int, char **argv) {
  int *out;
  cudaMalloc(&out, 32 * sizeof(int));
  int strides[] = {fallback, fallback, 0};
  try {
    printSettings();
    strides[2] = 1;
    loadSettings();
    strides[0] = 1;
  } catch (...) {
  }
  try {
    std::stoi(argv[1]);
    strides[1] = 1;
  } catch (const std::exception &) {
  }
  afterOwnCall<<<1, 32>>>(out, strides[0]);
  afterParsing<<<1, 32>>>(out, strides[1]);
  afterSafeCall<<<1, 32>>>(out, strides[2]);

  const int attempt = setjmp(retry);
  onRetry<<<1, 32>>>(out, retryStride);
  if (attempt == 0) {
#ifndef FIXED
    retryStride = 0;
#endif
    std::longjmp(retry, 1);
  }
}

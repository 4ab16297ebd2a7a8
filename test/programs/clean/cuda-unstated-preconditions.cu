// Each is correct under a precondition that its callers keep, so none has a certain finding.
#include <cassert>
__global__ void pitched(char *base, size_t pitch, int width) { // kernel: inconclusive
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width) reinterpret_cast<float *>(base + blockIdx.y * pitch)[x] += 1;
}
__global__ void asserted(float *a, int pitch, int width) { // kernel: proved
  assert(pitch >= width);
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width) a[blockIdx.y * pitch + x] += 1;
}
__global__ void written_for_sixteen(float *a) { a[blockIdx.x * 16 + threadIdx.x] += 1; } // kernel: inconclusive
__global__ void two_each(float *a) { // kernel: inconclusive
  a[blockIdx.x * 256 + threadIdx.x] += 1;
  a[blockIdx.x * 256 + threadIdx.x + 128] += 1;
}
__global__ void padded_rows(float *a, int width) { // kernel: inconclusive
  for (int x = 0; x < width; ++x) a[threadIdx.x * 64 + x] += 1;
}
__global__ void segments(float *a, const int *starts) { // kernel: inconclusive
  for (int j = starts[threadIdx.x]; j < starts[threadIdx.x + 1]; ++j) a[j] += 1;
}
__global__ void unique_key(const int *keys, int wanted, int *where) { // kernel: inconclusive
  if (keys[threadIdx.x] == wanted) *where = threadIdx.x;
}

// Each is correct under a precondition that its callers keep, so none has a certain finding.
#include <cassert>
__global__ void pitched(char *base, size_t pitch, int width) { // provedIf: pitch >= 4 * width
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width) reinterpret_cast<float *>(base + blockIdx.y * pitch)[x] += 1; // possible: overlapping-write // says: unless pitch >= 4 * width
}
__global__ void asserted(float *a, int pitch, int width) { // kernel: proved
  assert(pitch >= width);
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width) a[blockIdx.y * pitch + x] += 1;
}
__global__ void written_for_sixteen(float *a) { a[blockIdx.x * 16 + threadIdx.x] += 1; } // possible: overlapping-write // provedIf: blockDim.x <= 16
__global__ void two_each(float *a) { // provedIf: blockDim.x == 128
  a[blockIdx.x * 256 + threadIdx.x] += 1;
  a[blockIdx.x * 256 + threadIdx.x + 128] += 1; // possible: overlapping-write // says: unless blockDim.x == 128
}
__global__ void padded_rows(float *a, int width) { // provedIf: width <= 64
  for (int x = 0; x < width; ++x) a[threadIdx.x * 64 + x] += 1; // possible: overlapping-write // says: unless width <= 64
}
__global__ void segments(float *a, const int *starts) { // provedIf: sorted(starts)
  for (int j = starts[threadIdx.x]; j < starts[threadIdx.x + 1]; ++j) a[j] += 1; // possible: overlapping-write|read-write-race
}
__global__ void unique_key(const int *keys, int wanted, int *where) { // provedIf: distinct(keys)
  if (keys[threadIdx.x] == wanted) *where = threadIdx.x; // possible: overlapping-write // says: unless distinct(keys)
}

// std::bind copied the offset while it was 0, so both streams write the first half.
// Repaired: the offset is bound by reference, so each stream writes its own half.
#include <cuda_runtime.h>
#include <functional>
__global__ void label(int *part, int id) { part[threadIdx.x] = id; }
static void enqueue(int *base, int offset, cudaStream_t s, int id) {
  label<<<1, 256, 0, s>>>(base + offset, id); // expect: stream-race
}

int main() {
  using namespace std::placeholders;
  int *labels;
  cudaMalloc(&labels, 512 * sizeof(int));
  cudaStream_t left, right;
  cudaStreamCreate(&left);
  cudaStreamCreate(&right);
  int offset = 0;
#ifdef FIXED
  auto submit = std::bind(enqueue, labels, std::cref(offset), _1, _2);
#else
  auto submit = std::bind(enqueue, labels, offset, _1, _2);
#endif
  submit(left, 1);
  offset += 256;
  submit(right, 2);
  cudaDeviceSynchronize();
  cudaFree(labels);
}

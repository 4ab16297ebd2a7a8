// Each thread has a bit of its own, but 32 of them share a word.
#include <cstdint>
#include <cuda_runtime.h>
struct Mask {
  uint32_t *words;
  __device__ void set(int i) const {
#ifdef FIXED
    atomicOr(&words[i >> 5], 1u << (i & 31));
#else
    words[i >> 5] |= 1u << (i & 31); // expect: overlapping-write // says: thread 0 and thread 1 both write words[0]
#endif
  }
};
template <class P> __global__ void mark(const float *v, int n, Mask m, P p) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && p(v[i])) m.set(i);
}
int main() {
  float *v;
  Mask m;
  int n = 1000;
  cudaMallocManaged(&v, n * 4);
  cudaMallocManaged(&m.words, 128);
  for (int i = 0; i < n; i++) v[i] = i;
  cudaMemset(m.words, 0, 128);
  float t = 3;
  mark<<<(n + 255) / 256, 256>>>(v, n, m, [=] __device__(float x) { return x > t; });
  cudaDeviceSynchronize();
}

// The launch size reaches the kernel through a struct, a helper and a template.
#include <cuda_runtime.h>
struct Plan { unsigned blocks, threads; };
template <int Pitch> __global__ void fill(float *out, const float *in) {
  out[blockIdx.x * Pitch + threadIdx.x] = in[threadIdx.x]; // expect: overlapping-write
}
static Plan plan(unsigned rows, unsigned width) { return {rows, width}; }
template <int Pitch> void start(const Plan &p, float *out, const float *in) { fill<Pitch><<<p.blocks, p.threads>>>(out, in); }
int main() {
  float *out, *in;
  cudaMalloc(&out, 4096);
  cudaMalloc(&in, 4096);
  cudaMemset(in, 0, 4096);
#ifdef FIXED
  start<64>(plan(8, 64), out, in);
#else
  start<64>(plan(8, 65), out, in);
#endif
}

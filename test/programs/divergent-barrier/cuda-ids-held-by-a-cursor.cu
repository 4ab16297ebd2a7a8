// The cursor's references to the thread and block ids are exchanged, so the barrier depends on the
// thread.
// Repaired: the cursor's block reference is blockIdx, so whole blocks reach or skip the barrier.
#include <cuda_runtime.h>
struct Cursor {
  const uint3 &block;
  const uint3 &thread;
  __device__ bool mirrored() const { return block.x % 2 == 1; }
};

__global__ void zigzag(int *out) {
  __shared__ int line[64];
  const uint3 &t = threadIdx;
  const uint3 &b = blockIdx;
#ifdef FIXED
  const Cursor at{b, t};
#else
  const Cursor at{t, b};
#endif
  int v = t.x;
  if (at.mirrored()) {
    line[t.x] = v;
    __syncthreads(); // expect: divergent-barrier // says: thread 1 reaches __syncthreads(), but thread 0 does not
    v = line[t.x ^ 62];
  }
  __syncthreads();
  out[b.x * 64 + t.x] = v;
}

int main() {
  int *out;
  cudaMalloc(&out, 4 * 64 * sizeof(int));
  zigzag<<<4, 64>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}

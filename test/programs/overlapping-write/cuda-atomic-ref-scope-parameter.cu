// The maximum is shared by twelve blocks but updated through a block-scope atomic_ref.
// Repaired: the maximum shared by all blocks is updated at device scope.
#include <cstdio>
#include <cuda/atomic>
template <cuda::thread_scope Scope> struct RunningMax {
  int *cell;
  __device__ void offer(int v) const {
    cuda::atomic_ref<int, Scope>(*cell).fetch_max(v, cuda::memory_order_relaxed); // expect: overlapping-write
  }
};
template <class Sink> __global__ void scores(Sink sink) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  sink.offer(i * 37 % 1009);
}

int main() {
  int *best, result;
  cudaMalloc(&best, sizeof(int));
  cudaMemset(best, 0, sizeof(int));
#ifdef FIXED
  scores<<<12, 64>>>(RunningMax<cuda::thread_scope_device>{best});
#else
  scores<<<12, 64>>>(RunningMax<cuda::thread_scope_block>{best});
#endif
  cudaMemcpy(&result, best, sizeof(int), cudaMemcpyDeviceToHost);
  std::printf("%d\n", result);
  cudaFree(best);
}

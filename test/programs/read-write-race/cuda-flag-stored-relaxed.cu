// A relaxed store of the flag publishes nothing but the flag.
#include <cuda/atomic>
#ifdef FIXED
#define ORDER cuda::memory_order_release
#else
#define ORDER cuda::memory_order_relaxed
#endif
__global__ void pass(int *message, int *flag, int *out) {
  cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
  if (blockIdx.x == 0) {
    *message = 7; // expect: read-write-race
    ready.store(1, ORDER);
  } else {
    while (ready.load(cuda::memory_order_acquire) == 0) {}
    *out = *message;
  }
}
void run() {
  int *message, *flag, *out;
  cudaMalloc(&message, sizeof(int));
  cudaMalloc(&flag, sizeof(int));
  cudaMalloc(&out, sizeof(int));
  cudaMemset(flag, 0, sizeof(int));
  pass<<<2, 1>>>(message, flag, out);
}

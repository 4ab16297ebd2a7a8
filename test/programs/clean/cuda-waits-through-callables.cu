// The waits are made by functions and lambdas that the standard library calls.
#include <algorithm>
#include <memory>

__global__ void mark(int *flags) { flags[threadIdx.x] = 1; }

int main() {
  int *flags, seen = 0;
  cudaMallocManaged(&flags, 32 * sizeof(int));
  cudaStream_t streams[1];
  cudaStreamCreate(streams);
  const cudaStream_t stream = streams[0];
  {
    const std::shared_ptr<void> guard(nullptr, [=](void *) { cudaStreamSynchronize(stream); });
    mark<<<1, 32, 0, stream>>>(flags);
  }
  seen += flags[0];
  mark<<<1, 32, 0, stream>>>(flags);
  std::for_each(streams, streams + 1, cudaStreamSynchronize);
  seen += flags[1];
  mark<<<1, 32>>>(flags);
  std::for_each(streams, streams + 1, [](cudaStream_t) { cudaDeviceSynchronize(); });
  return seen + flags[2];
}

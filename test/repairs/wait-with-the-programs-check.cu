#include <cstdlib>
#define CHECK(call) do { if ((call) != cudaSuccess) std::abort(); } while (0)
int first(const int *device) {
  cudaStream_t stream;
  int *pinned;
  CHECK(cudaStreamCreate(&stream));
  CHECK(cudaMallocHost(&pinned, 64));
  CHECK(cudaMemcpyAsync(pinned, device, 64, cudaMemcpyDeviceToHost, stream));
  int sum = 0;
  CHECK(cudaStreamSynchronize(stream)); //+
  for (int i = 0; i < 16; ++i) sum += pinned[i];
  return sum;
}

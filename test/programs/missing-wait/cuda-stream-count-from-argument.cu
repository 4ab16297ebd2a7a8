// The number of streams is an argument, and only the last is awaited.
#include <cstdlib>
#include <vector>

__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}

int main(int argc, char **argv) {
  const int count = argc > 1 ? std::atoi(argv[1]) : 6;
  float *managed;
  cudaMallocManaged(&managed, count * 64 * sizeof(float));
  std::vector<cudaStream_t> streams(count);
  for (cudaStream_t &stream : streams) cudaStreamCreate(&stream);
  for (int s = 0; s < count; ++s) fill<<<1, 64, 0, streams[s]>>>(managed + s * 64, 64);
#ifdef FIXED
  for (cudaStream_t stream : streams) cudaStreamSynchronize(stream);
#else
  cudaStreamSynchronize(streams.back());
#endif
  return managed[0] != 0; // expect: missing-wait
}

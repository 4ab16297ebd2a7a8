// The block has a thread for each column, and the kernel counts its warps by rounding up, so the last
// may be partial. The device's limit comes from a table. Repaired: the block is whole warps.
#include <algorithm>
#include <unordered_map>

const cudaDeviceProp &propertiesOf(int device) {
  static std::unordered_map<int, cudaDeviceProp> known;
  auto found = known.find(device);
  if (found == known.end()) {
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, device);
    known[device] = properties;
    found = known.find(device);
  }
  return found->second;
}

__global__ void sumRows(const float *in, float *partial, int columns) {
  const int warps = (blockDim.x + 31) / 32;
  float sum = 0;
  for (int x = threadIdx.x; x < columns; x += blockDim.x) sum += in[blockIdx.x * columns + x];
  for (int lanes = 16; lanes > 0; lanes /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, lanes); // expect: warp-mask
  if (threadIdx.x % 32 == 0) partial[blockIdx.x * warps + threadIdx.x / 32] = sum;
}

void run(int device, const float *in, float *partial, int rows, int columns) {
  const int most = propertiesOf(device).maxThreadsPerBlock;
#ifdef FIXED
  const int threads = std::min((columns + 31) / 32 * 32, most);
#else
  const int threads = std::min(columns, most);
#endif
  sumRows<<<rows, threads>>>(in, partial, columns);
}

// The vector's allocator pins its elements, so the download into them does not block.
#include <fstream>
#include <vector>

template <typename T> struct Pinning {
  using value_type = T;
  T *allocate(size_t count) {
    T *elements;
    cudaMallocHost(&elements, count * sizeof(T));
    return elements;
  }
  void deallocate(T *elements, size_t) { cudaFreeHost(elements); }
};

__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}

int main() {
  std::vector<float, Pinning<float>> values(64);
  float *device;
  cudaMalloc(&device, 256);
  fill<<<1, 64>>>(device, 64);
  cudaMemcpyAsync(values.data(), device, 256, cudaMemcpyDeviceToHost);
#ifdef FIXED
  cudaStreamSynchronize(0);
#endif
  std::ofstream file("values.bin");
  file.write(reinterpret_cast<char *>(values.data()), 256); // expect: missing-wait
}

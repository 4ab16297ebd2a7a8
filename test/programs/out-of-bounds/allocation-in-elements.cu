// The size of the allocation lacks its sizeof, so the upload does not fit.
#include <vector>

template <typename T> struct DeviceArray {
  T *data = nullptr;
  explicit DeviceArray(const std::vector<T> &from) {
#ifdef FIXED
    cudaMalloc(&data, from.size() * sizeof(T));
#else
    cudaMalloc(&data, from.size());
#endif
    cudaMemcpy(data, from.data(), from.size() * sizeof(T), cudaMemcpyHostToDevice); // expect: out-of-bounds
  }
  ~DeviceArray() { cudaFree(data); }
};

int main() { const DeviceArray<double> weights(std::vector<double>(300, 0.5)); }

// cudaMallocPitch pads each row, but the copy takes the rows to be packed.
#include <vector>

int main() {
  const size_t columns = 100, rows = 12, row = columns * sizeof(float);
  const std::vector<float> host(columns * rows);
  float *device;
  size_t pitch;
  cudaMallocPitch(&device, &pitch, row, rows);
  cudaMemcpy2D(device, row, host.data(), row, row, rows, cudaMemcpyHostToDevice);
}

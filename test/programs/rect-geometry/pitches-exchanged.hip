// The download keeps the upload's order of pitches.
#include <hip/hip_runtime.h>
#include <vector>

int main() {
  const size_t width = 50, height = 20, row = width * sizeof(int);
  std::vector<int> host(width * height);
  int *device;
  size_t pitch;
  hipMallocPitch(reinterpret_cast<void **>(&device), &pitch, row, height);
  hipMemcpy2D(device, pitch, host.data(), row, row, height, hipMemcpyHostToDevice);
#ifdef FIXED
  hipMemcpy2D(host.data(), row, device, pitch, row, height, hipMemcpyDeviceToHost);
#else
  hipMemcpy2D(host.data(), pitch, device, row, row, height, hipMemcpyDeviceToHost); // expect: rect-geometry
#endif
}

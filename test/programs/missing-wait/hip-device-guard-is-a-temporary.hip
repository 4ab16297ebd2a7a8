// The unnamed guard restores device 0 at once, so the wait is for the wrong device.
// Repaired: the named guard keeps device 1 current while the host waits for it.
#include <cstdio>
#include <hip/hip_runtime.h>
class OnDevice {
  int previous_;
public:
  explicit OnDevice(int d) { hipGetDevice(&previous_); hipSetDevice(d); }
  ~OnDevice() { hipSetDevice(previous_); }
};
__global__ void checksum(unsigned *v) { v[threadIdx.x] = threadIdx.x * 2654435761u; }

int main() {
  int devices = 0;
  hipGetDeviceCount(&devices);
  if (devices < 2) return 0;
  hipSetDevice(0);
  unsigned *h, *d;
  hipHostMalloc(&h, 64 * sizeof(unsigned), hipHostMallocPortable);
  {
    OnDevice guard{1};
    hipMalloc(&d, 64 * sizeof(unsigned));
    checksum<<<1, 64>>>(d);
    hipMemcpyAsync(h, d, 64 * sizeof(unsigned), hipMemcpyDeviceToHost, 0);
  }
  {
#ifdef FIXED
    OnDevice guard{1};
#else
    OnDevice{1};
#endif
    hipDeviceSynchronize();
  }
  std::printf("%u\n", h[63]); // expect: missing-wait
  OnDevice guard{1};
  hipFree(d);
  hipHostFree(h);
}

// The two vectors share nothing after the copy.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/transform.h>

int main() {
  thrust::host_vector<int> values(1000);
  for (int i = 0; i < 1000; ++i) values[i] = i;
  thrust::device_vector<int> onDevice = values;
  thrust::transform(onDevice.begin(), onDevice.end(), onDevice.begin(), thrust::negate<int>());
#ifdef FIXED
  values = onDevice;
#endif
  std::printf("%d\n", values[5]); // expect: missing-copy-back
}

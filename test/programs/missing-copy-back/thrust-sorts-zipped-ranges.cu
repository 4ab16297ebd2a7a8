// A sort by key changes every range of a zip.
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/sort.h>
#include <thrust/tuple.h>

int main() {
  thrust::host_vector<int> keys(8), heights(8);
  for (int i = 0; i < 8; ++i) keys[i] = -i, heights[i] = i;
  thrust::device_vector<int> deviceKeys = keys, deviceWidths = keys, deviceHeights = heights;
  thrust::sort_by_key(deviceKeys.begin(), deviceKeys.end(),
                      thrust::make_zip_iterator(thrust::make_tuple(deviceWidths.begin(), deviceHeights.begin())));
#ifdef FIXED
  heights = deviceHeights;
#endif
  for (int i = 0; i < 8; ++i) std::printf("%d\n", heights[i]); // expect: missing-copy-back
}

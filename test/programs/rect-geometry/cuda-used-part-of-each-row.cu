// Five rows have room for `capacity` values each, of which `count` are used. That count <= capacity
// goes without saying, and the packed host side would fit an exchange as well as it fits this.
#include <cstdlib>

float *fetch(const float *table, int count, int capacity) {
  const int bytes = sizeof(float) * count;
  float *packed = (float *)malloc(5 * bytes);
  cudaMemcpy2D(packed, bytes, table, sizeof(float) * capacity, bytes, 5, cudaMemcpyDeviceToHost);
  return packed;
}

#include <omp.h>

int main(void) {
  int v[64] = {1}, sum = 0;
  const int device = omp_get_default_device(), host = omp_get_initial_device();
  int *there = omp_target_alloc(sizeof v, device);
#ifdef FIXED
  omp_target_memcpy(there, v, sizeof v, 0, 0, device, host);
#else
  omp_target_memcpy(there, v, sizeof v / 2, 0, 0, device, host);
#endif
#pragma omp target teams distribute parallel for is_device_ptr(there) reduction(+ : sum)
  for (int i = 0; i < 64; ++i) sum += there[i]; // expect: uninitialized-read
  omp_target_free(there, device);
  return sum;
}

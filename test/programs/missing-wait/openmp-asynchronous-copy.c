// An asynchronous copy is a task, and needs a wait like any other.
#include <omp.h>

int fetch(int *onDevice) {
  int values[16];
#pragma omp target teams distribute parallel for is_device_ptr(onDevice)
  for (int i = 0; i < 16; ++i) onDevice[i] = i;
  omp_target_memcpy_async(values, onDevice, sizeof values, 0, 0, omp_get_initial_device(),
                          omp_get_default_device(), 0, 0);
#ifdef FIXED
#pragma omp taskwait
#endif
  return values[3]; // expect: missing-wait
}

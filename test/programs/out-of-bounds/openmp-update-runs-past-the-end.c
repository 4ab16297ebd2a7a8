// The section keeps the array's whole length, though it starts later. Whether the array has a copy
// on the device is not known.
#include <stdlib.h>

void place(int *data, int count);

int main(void) {
  const int n = 100;
  int *data = calloc(n, sizeof(int));
  place(data, n);
#ifdef FIXED
#pragma omp target update from(data[4 : n - 4])
#else
#pragma omp target update from(data[4 : n]) // expect: out-of-bounds
#endif
  return data[4];
}

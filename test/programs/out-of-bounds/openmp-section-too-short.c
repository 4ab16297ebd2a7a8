// The loop reads one element past the array.
#include <stdlib.h>

int main(void) {
  const int n = 500;
  float *in = calloc(n, sizeof(float)), *out = calloc(n, sizeof(float));
#pragma omp target teams distribute parallel for map(to : in[0 : n]) map(tofrom : out[0 : n])
#ifdef FIXED
  for (int i = 0; i < n - 1; ++i) out[i] = in[i + 1];
#else
  for (int i = 0; i < n; ++i) out[i] = in[i + 1]; // expect: out-of-bounds // says: iteration 499 reads in[500], but in has 500 elements (2000 bytes)
#endif
  return (int)out[0];
}

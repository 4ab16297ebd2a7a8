// The length comes from a function with no source.
#include <stdio.h>
#include <stdlib.h>

int edgeLength(void);

int main(void) {
  const int n = edgeLength();
  double *edge = malloc(n * sizeof(double));
#pragma acc data create(edge[0:n])
  {
#pragma acc parallel loop
    for (int i = 0; i < n; ++i) edge[i] = i;
#ifdef FIXED
#pragma acc update self(edge[0:n])
#endif
    fwrite(edge, sizeof(double), n, stdout); // expect: missing-copy-back
  }
  return 0;
}

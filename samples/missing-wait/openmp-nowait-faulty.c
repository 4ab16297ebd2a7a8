// The target task may still be running when the host prints its result.
#include <stdio.h>

int main(void) {
  static int squares[1000];
#pragma omp target teams distribute parallel for map(from : squares) nowait
  for (int i = 0; i < 1000; ++i) squares[i] = i * i;
  printf("%d\n", squares[999]);
#pragma omp taskwait
}

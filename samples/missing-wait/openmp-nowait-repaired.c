// The host waits for the target task before it prints the result.
#include <stdio.h>

int main(void) {
  static int squares[1000];
#pragma omp target teams distribute parallel for map(from : squares) nowait
  for (int i = 0; i < 1000; ++i) squares[i] = i * i;
#pragma omp taskwait
  printf("%d\n", squares[999]);
}

// The host waits for the queue before it prints the result.
#include <stdio.h>

int main(void) {
  static int squares[1000];
#pragma acc parallel loop copyout(squares) async(1)
  for (int i = 0; i < 1000; ++i) squares[i] = i * i;
#pragma acc wait(1)
  printf("%d\n", squares[999]);
}

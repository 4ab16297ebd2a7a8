// The host prints a result that may still be on its way back.
#include <stdio.h>

int main(void) {
  static int squares[1000];
#pragma acc parallel loop copyout(squares) async(1)
  for (int i = 0; i < 1000; ++i) squares[i] = i * i;
  printf("%d\n", squares[999]);
#pragma acc wait(1)
}

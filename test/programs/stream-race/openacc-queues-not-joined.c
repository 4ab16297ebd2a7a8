// The second region reads what the first, on another queue, writes.
#include <stdio.h>

int main(void) {
  static float first[512], second[512];
#pragma acc data create(first) copyout(second)
  {
#pragma acc parallel loop async(1)
    for (int i = 0; i < 512; ++i) first[i] = i; // expect: stream-race
#ifdef FIXED
#pragma acc wait(1) async(2)
#endif
#pragma acc parallel loop async(2)
    for (int i = 0; i < 512; ++i) second[i] = first[511 - i];
#pragma acc wait
  }
  printf("%f\n", second[0]);
}

// A scalar is private to an iteration by default, and an array is not.
#include <stdio.h>

#ifdef FIXED
#define OWN private(pair)
#else
#define OWN
#endif

int main(void) {
  static float out[300];
  float pair[2], half;
#pragma acc parallel loop gang vector copyout(out) OWN
  for (int i = 0; i < 300; ++i) {
    half = i / 2.0f;
    pair[0] = half;               // expect: overlapping-write
    pair[1] = half + 1;           // expect: overlapping-write
    out[i] = pair[0] * pair[1];   // expect: overlapping-write|read-write-race
  }
  printf("%f\n", out[4]);
}

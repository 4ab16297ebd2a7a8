// The download is on queue 2.
#include <openacc.h>
#include <stdio.h>

int main(void) {
  static float out[512];
#pragma acc parallel loop copyout(out) async(2)
  for (int i = 0; i < 512; ++i) out[i] = i;
#ifdef FIXED
  acc_wait(2);
#else
  acc_wait(1);
#endif
  printf("%f\n", out[3]); // expect: missing-wait
  acc_wait_all();
}

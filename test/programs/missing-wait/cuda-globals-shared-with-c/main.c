#include "state.h"
#include <stdio.h>

int main(void) {
  openDevice();
  for (int i = 0; i < sampleCount; ++i) samples[i] = i;
  startFilter();
#ifdef FIXED
  waitForFilter();
#endif
  printf("%f\n", samples[3]); // expect: missing-wait
  return 0;
}

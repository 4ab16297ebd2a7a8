#include "model.h"
#include <stdio.h>

int main(void) {
  static double height[200];
  for (int i = 0; i < 200; ++i) height[i] = i;
  start(height, 200);
  double next = 1;
  for (double now = 0; now < 50; now += 0.01) {
    step(height, 200);
    if (now < next) continue;
    next += 1;
#ifdef FIXED
    fetch(height, 200);
#endif
    printf("%f\n", height[7]); // expect: missing-copy-back
  }
  stop(height, 200);
  return 0;
}

// The host waits in vain for the region's value. Repaired: it asks whether its own is still there.
#include <stdio.h>

int main(void) {
  int state[1] = {7};
#pragma acc serial copyin(state)
  state[0] = 42;
#ifdef FIXED
  if (state[0] != 7) puts("the memory is shared"); // possible: missing-copy-back
#else
  if (state[0] != 42) puts("the region did not run"); // expect: missing-copy-back
#endif
  return 0;
}

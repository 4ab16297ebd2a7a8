// Nothing here names OpenCL, but the sizes come from here.
#include "shift.h"

int main(void) {
#ifdef FIXED
  shift(257, 256);
#else
  shift(256, 256);
#endif
  return 0;
}

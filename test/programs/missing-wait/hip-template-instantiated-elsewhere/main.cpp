#include "mirror.h"

int main() {
  Mirror<int> counts(16);
  counts.download();
#ifdef FIXED
  counts.wait();
#endif
  return counts.host[2]; // expect: missing-wait
}

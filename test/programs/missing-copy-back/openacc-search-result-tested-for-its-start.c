// The host compares with its own value, but the region stores only where it finds something.
#include <stdio.h>

int main(void) {
  int keys[100], found[1] = {-1};
  for (int i = 0; i < 100; ++i) scanf("%d", &keys[i]);
#pragma acc data copyin(keys, found)
  {
#pragma acc serial
    for (int i = 0; i < 100; ++i)
      if (keys[i] == 5) found[0] = i;
#ifdef FIXED
#pragma acc update self(found)
#endif
  }
  if (found[0] == -1) puts("none"); // expect: missing-copy-back
  return 0;
}

// Each row needs the one before it.
#include <stdio.h>

#ifdef FIXED
#define LOOPS 1
#else
#define LOOPS 2
#endif

int main(void) {
  static double table[64][128];
#pragma acc parallel loop collapse(LOOPS) copy(table)
  for (int x = 0; x < 128; ++x)
    for (int y = 1; y < 64; ++y)
      table[y][x] = table[y - 1][x] + 1; // expect: read-write-race
  printf("%f\n", table[63][0]);
}

// The last update of the bins lacks its `atomic`.
#include <stdio.h>

int main(void) {
  static int bins[8], seen[800];
#pragma acc parallel loop copy(bins) copyout(seen)
  for (int i = 0; i < 800; ++i) {
#pragma acc atomic
    bins[i % 8] = bins[i % 8] - (i + 1);
#pragma acc atomic update
    bins[i % 8] = i | bins[i % 8];
#pragma acc atomic capture
    seen[i] = bins[i % 8]++;
#pragma acc atomic capture
    {
      bins[i % 8] ^= i;
      seen[i] = bins[i % 8];
    }
#pragma acc atomic capture
    {
      seen[i] = bins[i % 8];
      bins[i % 8] = i;
    }
#ifdef FIXED
#pragma acc atomic
#endif
    bins[i % 8] += 1; // expect: overlapping-write|read-write-race
  }
  printf("%d %d\n", bins[0], seen[0]);
}

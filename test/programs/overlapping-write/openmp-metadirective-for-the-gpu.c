// Only the variant for a GPU lacks the reduction.
#include <stdio.h>

#ifdef FIXED
#define SUM reduction(+ : total)
#else
#define SUM
#endif

int main(void) {
  static int total[1];
#pragma omp metadirective when(device = {kind(cpu)} : parallel for reduction(+ : total)) \
    when(device = {arch("nvptx64")} : target teams distribute parallel for SUM) default()
  for (int i = 0; i < 999; ++i) total[0] += i; // expect: overlapping-write
  printf("%d\n", total[0]);
}

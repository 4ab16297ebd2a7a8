#include <stdio.h>
int main(void) {
  int gain[64], level[64];
  for (int i = 0; i < 64; ++i) gain[i] = level[i] = i;
#pragma omp target teams distribute parallel for map(to : gain[:64], level[:64]) //-
#pragma omp target teams distribute parallel for map(to : gain[:64]) map(tofrom : level[:64]) //+
  for (int i = 0; i < 64; ++i) level[i] *= gain[i];
  printf("%d\n", level[9]);
}

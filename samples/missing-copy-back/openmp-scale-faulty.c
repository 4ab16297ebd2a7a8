// The array is mapped `to`, so the scaled values stay on the device.
#include <stdio.h>

int main(void) {
  float prices[1000];
  for (int i = 0; i < 1000; ++i) prices[i] = 10;
#pragma omp target teams distribute parallel for map(to : prices)
  for (int i = 0; i < 1000; ++i) prices[i] *= 1.2f;
  printf("%f\n", prices[0]);
}

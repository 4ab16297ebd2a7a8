// A vector routine under a gang loop, and loops that the compiler must prove safe itself.
#include <stdio.h>

#pragma acc routine vector
static void scale(float *row, int count) {
#pragma acc loop vector
  for (int x = 0; x < count; ++x) row[x] *= 2;
}

int main(void) {
  static float image[32 * 200];
  float total = 0;
#pragma acc data copy(image)
  {
#pragma acc parallel loop gang
    for (int y = 0; y < 32; ++y) scale(image + 200 * y, 200);
#pragma acc parallel loop auto
    for (int i = 1; i < 200; ++i) image[i] += image[i - 1];
#pragma acc serial
    image[0] += 1;
#pragma acc parallel loop reduction(+ : total)
    for (int i = 0; i < 32 * 200; ++i) total += image[i];
  }
  printf("%f %f\n", total, image[1]);
}

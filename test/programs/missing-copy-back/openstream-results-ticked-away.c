// The brightened rows are discarded, and the image is written out as it was.
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 3, WIDTH = 40 };

int main(void) {
  float *image = malloc(ROWS * WIDTH * sizeof(float));
  if (fread(image, sizeof(float), ROWS * WIDTH, stdin) != ROWS * WIDTH) return 1;
  float loaded __attribute__((stream)), bright __attribute__((stream));
  for (int row = 0; row < ROWS; row++) {
    float in[WIDTH], out[WIDTH];
#pragma omp task output(loaded << out[WIDTH])
    for (int x = 0; x < WIDTH; x++) out[x] = image[row * WIDTH + x];
#pragma omp task input(loaded >> in[WIDTH]) output(bright << out[WIDTH])
    for (int x = 0; x < WIDTH; x++) out[x] = in[x] * 1.5f;
#ifdef FIXED
#pragma omp task input(bright >> in[WIDTH])
    for (int x = 0; x < WIDTH; x++) image[row * WIDTH + x] = in[x];
#else
#pragma omp tick(bright >> WIDTH)
#endif
  }
#pragma omp taskwait
  fwrite(image, sizeof(float), ROWS * WIDTH, stdout); // expect: missing-copy-back
}

#include <cstdio>
#include <cstdlib>

__global__ void shade(unsigned *pixels) { pixels[256 * blockIdx.x + threadIdx.x] = threadIdx.x; }

static void save(unsigned char *pixel, int count) {
  unsigned char *bytes = (unsigned char *)malloc(count);
  unsigned char *packed = bytes;
  for (int i = 0; i < count; ++i, pixel += 4) *packed++ = *pixel; // expect: missing-copy-back
  fwrite(bytes, 1, count, stdout);
  free(bytes);
}

// This one is filled through the pointer that moves.
static float smoothed(int count) {
  float *values = (float *)malloc(count * sizeof(float));
  float *next = values;
  float sum = 0;
  for (int i = 0; i < count; ++i) {
    if (i > 0) sum += values[i - 1];
    *next++ = i;
  }
  free(values);
  return sum;
}

int main() {
  const int count = 64 * 256;
  unsigned *pixels;
  cudaMalloc(&pixels, 4 * count);
  shade<<<64, 256>>>(pixels);
  printf("%f\n", smoothed(count));
  unsigned char *picture = (unsigned char *)malloc(4 * count);
#ifdef FIXED
  cudaMemcpy(picture, pixels, 4 * count, cudaMemcpyDeviceToHost);
#endif
  save(picture, count);
}

#include <cstdio>
#include <cstdlib>

__global__ void draw(int *pixels, int shade) { pixels[threadIdx.x] = shade * threadIdx.x; }

int main(int argc, char **) {
  int *pixels, *image = (int *)malloc(256 * sizeof(int));
  cudaMalloc(&pixels, 256 * sizeof(int));
  if (argc > 1) {
    draw<<<1, 256>>>(pixels, 1);
    cudaMemcpy(image, pixels, 256 * sizeof(int), cudaMemcpyDeviceToHost);
    printf("%d\n", image[7]);
  } else {
    draw<<<1, 256>>>(pixels, 2);
#ifdef FIXED
    cudaMemcpy(image, pixels, 256 * sizeof(int), cudaMemcpyDeviceToHost);
#endif
    printf("%d\n", image[9]); // expect: missing-copy-back
  }
  cudaFree(pixels);
  free(image);
}

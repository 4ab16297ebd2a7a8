// The kernel and the copy both ignore the pitch, so they agree.
__global__ void paint(int *image, int width) { image[blockIdx.x * width + threadIdx.x] = 1; }

int main() {
  static int host[8][100];
  int *image;
  size_t unused;
  cudaMallocPitch(&image, &unused, 400, 8);
  paint<<<8, 100>>>(image, 100);
  cudaMemcpy2D(host, 400, image, 400, 400, 8, cudaMemcpyDeviceToHost);
  return host[7][99];
}

__global__ void clear(float *image, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) image[y * width + x] = 0;
}
void run(float *image) {
  const int width = 640, height = 200;
  clear<<<dim3((height + 31) / 32, (width + 7) / 8), dim3(8, 32)>>>(image, width, height); //-
  clear<<<dim3((width + 7) / 8, (height + 31) / 32), dim3(8, 32)>>>(image, width, height); //+
}

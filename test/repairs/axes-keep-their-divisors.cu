__global__ void clear(float *image, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) image[y * width + x] = 0;
}
void run(float *image) {
  const int width = 640, height = 200;
  const dim3 block(32, 8);
  const dim3 grid((height + block.x - 1) / block.x, (width + block.y - 1) / block.y); //-
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y); //+
  clear<<<grid, block>>>(image, width, height);
}

// Rotations, column-major layouts, strips and strided loops are all right as they are.
static float *zeros(int count) {
  float *data;
  cudaMalloc(&data, count * sizeof(float));
  cudaMemset(data, 0, count * sizeof(float));
  return data;
}

__global__ void rotate(const float *in, float *out, int width, int height) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < height && y < width) out[y * height + x] = in[(height - 1 - x) * width + y];
}

__global__ void strided(float *out, int width, int height) {
  for (int y = blockIdx.y * 16 + threadIdx.y; y < height; y += gridDim.y * 16)
    for (int x = blockIdx.x * 16 + threadIdx.x; x < width; x += gridDim.x * 16)
      out[y * width + x] = 1;
}

__global__ void panel(float *square, int side, int columns) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < columns && y < side) square[y * side + x] = 1;
}

__global__ void scaleChannels(float *out, const float *scale, int channels, int pixels) {
  const int i = blockIdx.x * 64 + threadIdx.x;
  out[i] = scale[i / (pixels * channels) * channels + i % channels];
}

int main() {
  const int width = 96, height = 40;
  rotate<<<dim3(3, 6), dim3(16, 16)>>>(zeros(width * height), zeros(width * height), width, height);
  strided<<<dim3(3, 6), dim3(16, 16)>>>(zeros(width * height), width, height);
  panel<<<dim3(3, 6), dim3(16, 16)>>>(zeros(width * width), width, height);
  scaleChannels<<<16, 64>>>(zeros(4 * 64 * 4), zeros(4 * 4), 4, 64);
}

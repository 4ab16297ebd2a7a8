// The read multiplies the row by the height. It neither races nor overruns.
__global__ void brighten(const float *in, float *out, int width, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
#ifdef FIXED
  out[y * width + x] = 2 * in[y * width + x];
#else
  out[y * width + x] = 2 * in[y * height + x]; // expect: reversed-axes // says: but is built for 200 x 75; it multiplies by 75 where 200 belongs
#endif
}

int main() {
  const int width = 200, height = 75;
  float *in, *out;
  cudaMalloc(&in, width * height * sizeof(float));
  cudaMalloc(&out, width * height * sizeof(float));
  cudaMemset(in, 0, width * height * sizeof(float));
  brighten<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(in, out, width, height);
}

// 1000 is not a multiple of 256, so the last block has 24 threads past the end.
__global__ void fill(float *values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = 1.0f;
}

int main() {
  const int count = 1000;
  float *values;
  cudaMalloc(&values, count * sizeof(float));
  fill<<<(count + 255) / 256, 256>>>(values, count);
}

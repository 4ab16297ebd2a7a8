// The guard keeps the last block's spare threads out.
__global__ void fill(float *values, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = 1.0f;
}

int main() {
  const int count = 1000;
  float *values;
  cudaMalloc(&values, count * sizeof(float));
  fill<<<(count + 255) / 256, 256>>>(values, count);
}

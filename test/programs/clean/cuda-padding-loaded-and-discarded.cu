// The device's array is rounded up to whole blocks, and what is loaded from the padding is not used.
__global__ void keep(const float *in, float *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float value = in[i]; // possible: uninitialized-read // says: if the value is used
  if (i < n) out[i] = value;
}

int main() {
  float values[100] = {1}, *in, *out;
  cudaMalloc(&in, 128 * sizeof(float));
  cudaMalloc(&out, sizeof values);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  keep<<<2, 64>>>(in, out, 100);
  cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
  return values[0] != 1;
}

// The first run's result is dropped on purpose, and the input is read for the reference.
__global__ void square(float *values) { values[threadIdx.x] *= values[threadIdx.x]; }

static void run(const float *input, float *output) {
  float *values;
  cudaMalloc(&values, 128 * sizeof(float));
  cudaMemcpy(values, input, 128 * sizeof(float), cudaMemcpyHostToDevice);
  square<<<1, 128>>>(values);
  if (output) cudaMemcpy(output, values, 128 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(values);
}

int main() {
  float input[128], output[128];
  for (int i = 0; i < 128; ++i) input[i] = i;
  run(input, nullptr);
  run(input, output);
  for (int i = 0; i < 128; ++i)
    if (output[i] != input[i] * input[i]) return 1; // possible: missing-copy-back // says: if the host means to see the new values
}

// Correct enough: the buffer is never set, and nothing but the same kernel ever reads the results.
__global__ void twice(float *values) { values[threadIdx.x] *= 2; } // possible: uninitialized-read // says: if the value is used

int main() {
  float *values;
  cudaMalloc(&values, 64 * sizeof(float));
  for (int round = 0; round < 100; ++round) twice<<<1, 64>>>(values);
  cudaDeviceSynchronize();
  cudaFree(values);
}

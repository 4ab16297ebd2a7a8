// The caller's array is uploaded, changed there and never brought back.
__global__ void negate(float *values) { values[threadIdx.x] = -values[threadIdx.x]; }

void negateAll(float *values) {
  float *copy;
  cudaMalloc(&copy, 128 * sizeof(float));
  cudaMemcpy(copy, values, 128 * sizeof(float), cudaMemcpyHostToDevice);
  negate<<<1, 128>>>(copy);
#ifdef FIXED
  cudaMemcpy(values, copy, 128 * sizeof(float), cudaMemcpyDeviceToHost);
#endif
  cudaFree(copy); // expect: missing-copy-back // says: returns without filling 'values'
}

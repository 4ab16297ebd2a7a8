// Of two results one comes back. A third array is scratch space, and is rightly dropped.
__global__ void split(const float *in, float *low, int *signs, float *scratch) {
  const int i = threadIdx.x;
  scratch[i] = in[i] * 2;
  low[i] = scratch[i] - 1;
  signs[i] = in[i] < 0;
}

void splitAll(float *in, float *low, int *signs) {
  float *dIn, *dLow, *dScratch;
  int *dSigns;
  cudaMalloc(&dIn, 256);
  cudaMalloc(&dLow, 256);
  cudaMalloc(&dScratch, 256);
  cudaMalloc(&dSigns, 256);
  cudaMemcpy(dIn, in, 256, cudaMemcpyHostToDevice);
  split<<<1, 64>>>(dIn, dLow, dSigns, dScratch);
  cudaMemcpy(low, dLow, 256, cudaMemcpyDeviceToHost);
#ifdef FIXED
  cudaMemcpy(signs, dSigns, 256, cudaMemcpyDeviceToHost);
#endif
  cudaFree(dScratch);
  cudaFree(dSigns); // expect: missing-copy-back
  cudaFree(dLow);
  cudaFree(dIn);
}
